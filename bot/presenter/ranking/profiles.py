"""`/profile` and `/history`."""

from dataclasses import replace

from bot.app.matches.terms import Stake
from bot.app.parties import Party
from bot.app.ranking.profiles import History, PastMatch, Profile
from bot.presenter import taps
from bot.presenter.cards import Button, Card, Menu, Row, lines
from bot.presenter.matches.challenges import length_text
from bot.presenter.paging import page_buttons
from bot.presenter.ranking.leaderboards import rating_text
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import score_for, signed
from bot.presenter.wording.markup import plain
from bot.rules.rating import START_RATING, whole
from render.chart import Chart


def profile_card(wording: Wording, profile: Profile, viewer: Party) -> Card:
    told = [wording.say("profile.title", player=profile.player)]
    if profile.ranked is None:
        told.append(wording.say("profile.unranked"))
    else:
        rank, standing = profile.ranked.rank, profile.ranked.standing
        streak = "profile.winning" if standing.streak > 0 else "profile.losing"
        told += [
            wording.say(
                "profile.rank", rating=rating_text(profile.ranked), rank=rank, among=profile.among
            ),
            wording.say("profile.opponents", n=standing.opponents),
            wording.say(
                "profile.record", wins=standing.wins, losses=standing.losses, n=standing.points
            ),
            wording.say("profile.gammons", n=standing.gammons),
            wording.say(streak, n=abs(standing.streak)),
        ]
    if profile.pr is not None:
        told.append(wording.say("profile.pr", pr=f"{profile.pr:.1f}", n=profile.reviewed))
    if profile.head_to_head:
        wins, losses = profile.head_to_head
        told.append(wording.say("profile.head_to_head", asker=viewer, wins=wins, losses=losses))
    card = Card(lines(*told))
    if not profile.ratings or not wording.can_attach:
        return card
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
    told, records = [wording.say("history.title", player=history.player)], []
    for past in history.matches:
        table = past.table
        summary = _summary(wording, past)
        date = wording.when(table.timer.touched_at, "d")
        told.append(f"`#{table.id}` {date} {summary} · {_stake(wording, past)}")
        records.append(Button(f"#{table.id} {plain(summary)}"[:100], taps.Download(table.id)))
    rows: list[Row] = [Menu("record", wording.say("menu.record"), records)]
    if history.pages > 1:
        told.append(wording.say("page.number", page=history.page, pages=history.pages))
        rows.append(
            page_buttons(
                wording,
                history.page,
                history.pages,
                lambda n: taps.HistoryPage(n, history.player.id),
            )
        )
    return Card(lines(*told), rows)


def _summary(wording: Wording, past: PastMatch) -> str:
    match, other = past.table.match, past.table.sides[past.seat.other]
    key = "history.won" if match.winner is past.seat else "history.lost"
    return wording.say(key, score=score_for(match, past.seat), other=other)


def _stake(wording: Wording, past: PastMatch) -> str:
    length = length_text(wording, past.table.match.length)
    if past.stake is Stake.VOID:
        return f"{length} · {wording.say('stake.void')}"
    return f"{length} · {signed(past.rating.after - past.rating.before)}" if past.rating else length
