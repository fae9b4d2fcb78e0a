"""The message that shows a match: the news, the board, and what to do next."""

from collections.abc import Sequence

from bot.app.delivery import Update
from bot.app.tables import Table
from bot.app.terms import Stake
from bot.presenter import controls, narration, scenes, text_boards
from bot.presenter.cards import ALT_LIMIT, Card, latest, lines, room_beside
from bot.presenter.markup import plain
from bot.presenter.voice import Voice
from bot.records.gnubg_id import write_gnubg_id
from bot.rules.events import Event
from bot.rules.match import Phase, Seat
from bot.rules.plays import legal_plays
from data.standings import whole


def board_card(voice: Voice, update: Update) -> Card:
    table = update.table
    match = table.match
    bottom = match.actor if match.winner is None else match.winner
    scene = scenes.table_scene(voice, table, bottom, update.last_play)
    closing = _result(voice, update) if match.over else prompt(voice, table)
    news = latest(narration.news(voice, table, update.news), room_beside(closing))
    pinged = table.players if match.over else [table.actor]
    return Card(
        lines(news, closing),
        rows=controls.board_rows(voice, table),
        picture=scene,
        alt=plain(" ".join(text_boards.describe(voice, scene)))[:ALT_LIMIT],
        ping=[player.user_id for player in pinged if player.user_id],
    )


def record_card(voice: Voice, table: Table, happened: Sequence[Event]) -> Card:
    """What a board shrinks to."""
    return Card(latest(narration.record(voice, table, happened)))


def position_card(voice: Voice, table: Table) -> Card:
    return Card(voice.say("position.ids", gnubg=write_gnubg_id(table.match)))


def prompt(voice: Voice, table: Table) -> str:
    match = table.match
    player = f"{narration.DISCS[match.actor]} {voice.mention(table.actor)}"
    stake = match.cube.value
    if match.resignation:
        key = "prompt.resignation" if voice.on_discord else "typed.resignation"
        return voice.say(key, player=player, n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        return voice.say("typed.doubled", player=player, n=stake, value=stake * 2)
    if match.roll is None:
        return voice.say("typed.roll", player=player, value=stake * 2)
    if match.turns_played < 2:
        example = legal_plays(match.position, match.roll)[0]
        return voice.say("typed.first_move", player=player, roll=match.roll, example=str(example))
    return voice.say("typed.move", player=player, roll=match.roll)


def _result(voice: Voice, update: Update) -> str:
    table = update.table
    told = []
    for seat, result in zip(Seat, update.results, strict=False):
        player = f"{narration.DISCS[seat]} {voice.mention(table.players[seat])}"
        if result.rating_before is not None and result.rating_after is not None:
            before, after = whole(result.rating_before), whole(result.rating_after)
            change = f"{after - before:+d}".replace("-", "−")
            told.append(voice.say("result.rating", player=player, rating=after, change=change))
    if update.results and table.terms.stake is not Stake.RATING:
        players = [voice.mention(player) for player in table.players]
        told.append(voice.say(f"result.{table.terms.stake}", players=players))
    return lines(*told, voice.say("typed.over"))
