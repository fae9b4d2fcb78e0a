"""`/profile` and `/history`."""

from dataclasses import replace
from functools import partial

from bot.app.core.parties import Party
from bot.app.matches.terms import Stake
from bot.app.ranking.profiles import History, PastMatch, Profile
from bot.presenter.cards import Accent, Button, Card, Menu, Panel, Row, lines, paragraphs, small
from bot.presenter.matches.challenges import kind_text
from bot.presenter.matches.taps import ReplayMatch, Review
from bot.presenter.navigation import page_number, page_rows
from bot.presenter.ranking.leaderboards import (
    is_provisional,
    provisional_note,
    rating_text,
    record_text,
)
from bot.presenter.ranking.progress import has_graph, progress_lines, with_graph
from bot.presenter.review_figures import pr_text
from bot.presenter.study.taps import PrGraph
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import score_for, signed
from bot.presenter.wording.markup import escape, plain
from bot.rules.rating import START_RATING, whole
from render.charts.chart import Chart

TITLES = 5


def profile_card(wording: Wording, profile: Profile, viewer: Party) -> Card:
    """The rating comes first, then its graph, then the record, and the caveats in small print."""
    title = wording.say("profile.title", player=profile.player)
    told, notes = [], []
    if (ranked := profile.ranked) is None:
        told.append(wording.say("profile.unranked"))
    else:
        standing = ranked.standing
        rank = wording.say(
            "profile.rank", rating=rating_text(ranked), rank=ranked.rank, among=profile.among
        )
        title = lines(title, f"### {rank}")
        streak = "profile.winning" if standing.streak > 0 else "profile.losing"
        told += [
            f"**{record_text(wording, ranked)}**",
            wording.say(streak, n=abs(standing.streak)) if standing.streak else "",
            wording.say("profile.gammons", n=standing.gammons),
        ]
        if standing.streak:
            notes.append(small(wording.say("profile.opponents", n=standing.opponents) + "."))
        if is_provisional(ranked):
            notes.append(provisional_note(wording))
    if profile.titles:
        won = [f"{escape(name)} ({wording.when(at, 'd')})" for name, at in profile.titles[:TITLES]]
        told.append(wording.say("profile.titles", n=len(profile.titles), titles=", ".join(won)))
    points, games = profile.chouettes
    if games:
        told.append(wording.say("profile.chouettes", points=signed(points), n=games))
    if profile.head_to_head:
        wins, losses = profile.head_to_head
        told.append(wording.say("profile.head_to_head", asker=viewer, wins=wins, losses=losses))
    if graded := progress_lines(wording, profile.progress):
        told += graded
        notes.append(wording.say("review.about_pr"))
    text = paragraphs(lines(*told), lines(*notes))
    card = Card(title, panel=Panel(Accent.TURN if ranked else Accent.QUIET, text))
    if not profile.ratings or not wording.can_attach:
        return with_graph(wording, card, profile.progress, viewer)
    if has_graph(wording, profile.progress):
        button = Button(wording.say("button.pr_graph"), PrGraph(profile.player.id))
        card = replace(card, rows=[[button]])
    ratings = [whole(rating) for rating in profile.ratings]
    chart = Chart(
        tuple(ratings), wording.say("profile.chart"), START_RATING, theme=viewer.settings.theme
    )
    alt = wording.say(
        "profile.alt", first=ratings[0], last=ratings[-1], low=min(ratings), high=max(ratings)
    )
    return replace(card, picture=chart, alt=alt)


def history_card(wording: Wording, history: History) -> Card:
    if not history.matches:
        return Card(wording.say("history.empty", player=history.player))
    told, labelled = [], []
    for past in history.matches:
        table = past.table
        summary = _summary(wording, past)
        lock = "" if past.in_sight else " 🔒"
        date = wording.when(table.timer.touched_at, "d")
        told.append(" · ".join([f"`#{table.id}`{lock} {summary}", *_stake(wording, past)]))
        pr = [] if past.pr is None else [wording.say("history.pr", pr=pr_text(past.pr))]
        where = [wording.say("history.elsewhere")] * table.is_elsewhere
        kind = kind_text(wording, table.terms)
        told.append(small(" · ".join([date, kind, *where, *pr])))
        if past.in_sight and table.has_moves:
            labelled.append((f"#{table.id} {plain(summary)}"[:100], table))
    records = [Button(label, Download(table.id)) for label, table in labelled]
    reviews = [Button(label, Review(table.ref)) for label, table in labelled]
    replays = [Button(label, ReplayMatch(table.id)) for label, table in labelled]
    menus: list[Row] = [
        Menu("record", wording.say("menu.record"), records),
        Menu("review", wording.say("menu.review"), reviews),
        Menu("replay", wording.say("menu.replay"), replays),
    ]
    if not all(past.in_sight for past in history.matches):
        told.append(small(wording.say("history.out_of_sight")))
    told.append(page_number(wording, history.page, history.pages))
    to = partial(HistoryPage, player_id=history.player.id)
    rows = page_rows(wording, history.page, history.pages, to, menus if labelled else [])
    title = wording.say("history.title", player=history.player)
    return Card(title, rows, panel=Panel(Accent.QUIET, lines(*told)))


def _summary(wording: Wording, past: PastMatch) -> str:
    match, other = past.table.match, past.table.sides[past.seat.other]
    key = "history.won" if match.winner is past.seat else "history.lost"
    if match.drawn:
        key = "history.level"
    elif not any(match.score):
        key = "history.won_unscored" if match.winner is past.seat else "history.lost_unscored"
    return wording.say(key, score=score_for(match, past.seat), other=other)


def _stake(wording: Wording, past: PastMatch) -> list[str]:
    if past.stake is Stake.VOID:
        return [wording.say("stake.void")]
    return [signed(past.rating.after - past.rating.before)] if past.rating else []


class HistoryPage(Tap, verb="history"):
    page: int
    player_id: int


class Download(Tap, verb="record"):
    match_id: int
