"""`/profile` and `/history`."""

from dataclasses import replace

from bot.app.careers import History, Profile
from bot.app.tables import Table
from bot.app.terms import Stake
from bot.presenter.cards import Button, Card, Menu, Row, Verb, lines, tap
from bot.presenter.challenges import length_text
from bot.presenter.figures import score_for, signed
from bot.presenter.leaderboards import page_buttons, rating_text
from bot.presenter.markup import plain
from bot.presenter.voice import Voice
from bot.rules.rating import START_RATING
from data.players import Player
from data.results import Result
from data.standings import whole
from render.chart import Chart


def profile_card(voice: Voice, profile: Profile, viewer: Player) -> Card:
    told = [voice.say("profile.title", player=profile.player)]
    if profile.ranked is None:
        told.append(voice.say("profile.unranked"))
    else:
        rank, standing = profile.ranked.rank, profile.ranked.standing
        streak = "profile.winning" if standing.streak > 0 else "profile.losing"
        told += [
            voice.say("profile.rank", rating=rating_text(standing), rank=rank, among=profile.among),
            voice.say("profile.opponents", n=standing.opponents),
            voice.say(
                "profile.record", wins=standing.wins, losses=standing.losses, n=standing.points
            ),
            voice.say("profile.gammons", n=standing.gammons),
            voice.say(streak, n=abs(standing.streak)),
        ]
    if profile.pr is not None:
        told.append(voice.say("profile.pr", pr=f"{profile.pr:.1f}", n=profile.reviewed))
    if profile.head_to_head:
        wins, losses = profile.head_to_head
        told.append(voice.say("profile.head_to_head", asker=viewer, wins=wins, losses=losses))
    card = Card(lines(*told))
    if not profile.ratings or not voice.can_attach:
        return card
    ratings = [whole(rating) for rating in profile.ratings]
    chart = Chart(tuple(ratings), voice.say("profile.chart"), START_RATING, theme=viewer.theme)
    alt = voice.say(
        "profile.alt", first=ratings[0], last=ratings[-1], low=min(ratings), high=max(ratings)
    )
    return replace(card, picture=chart, alt=alt)


def history_card(voice: Voice, history: History) -> Card:
    if not history.matches:
        return Card(voice.say("history.empty", player=history.player))
    told, records = [voice.say("history.title", player=history.player)], []
    for result, table in history.matches:
        summary = _summary(voice, result, table)
        date = voice.when(table.row.touched_at, "d")
        told.append(f"`#{table.id}` {date} {summary} · {_stake(voice, result, table)}")
        records.append(Button(f"#{table.id} {plain(summary)}"[:100], tap(Verb.RECORD, table.id)))
    rows: list[Row] = [Menu("record", voice.say("menu.record"), records)]
    if history.pages > 1:
        told.append(voice.say("page.number", page=history.page, pages=history.pages))
        rows.append(
            page_buttons(voice, history.page, history.pages, Verb.HISTORY, history.player.id)
        )
    return Card(lines(*told), rows)


def _summary(voice: Voice, result: Result, table: Table) -> str:
    seat = table.seat_of_player(result.player_id)
    score = score_for(table.match, seat)
    key = "history.won" if result.won else "history.lost"
    return voice.say(key, score=score, other=table.players[seat.other])


def _stake(voice: Voice, result: Result, table: Table) -> str:
    length = length_text(voice, table.match.length)
    if result.stake == Stake.VOID:
        return f"{length} · {voice.say('stake.void')}"
    if result.rating_before is None or result.rating_after is None:
        return length
    return f"{length} · {signed(whole(result.rating_after) - whole(result.rating_before))}"
