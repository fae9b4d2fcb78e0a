"""Hints and analysis, and keeping them away from rated play."""

from collections.abc import Iterable

from bot.app.callers import TERMINAL, Caller
from bot.app.errors import Reason
from bot.app.matches import loading
from bot.app.matches.saving import position_key
from bot.app.matches.table import BoardRef, Table
from bot.app.ranking import fair_play
from bot.app.services import Services
from bot.engine import sage
from bot.engine.verdicts import MAX_AWAY, Advice
from bot.engine.workers import Priority
from bot.rules.errors import Fault, Refusal
from bot.rules.match import Match
from bot.rules.plays import legal_plays
from bot.rules.position import CHECKERS, OFF, Position
from data import matches, players

KEYS_AT_ONCE = 500
"""Moves are read through the same connection, and get their turn between these queries."""


async def hint(
    services: Services, caller: Caller, ref: BoardRef | None = None
) -> tuple[Table, Advice]:
    table, seat = await loading.find(services.db.reader, caller, ref)
    if not table.terms.allows_help:
        raise Refusal(Reason.NO_HINTS)
    if seat is not table.match.actor:
        raise Refusal(Fault.NOT_YOUR_TURN, other=table.actor)
    if table.match.resignation:
        raise Refusal(Fault.ANSWER_RESIGNATION, other=table.sides[seat.other])
    if await live_among(services, caller, in_sight(table.match), pasted=False):
        raise Refusal(Reason.POSITION_LIVE)
    advice = await services.engine.run(Priority.ADVICE, sage.advise, table.match)
    await fair_play.note_help(services, caller, table.id)
    return table, advice


async def analyse(services: Services, caller: Caller, match: Match) -> Advice:
    await check_analysable(services, caller, match)
    advice = await services.engine.run(Priority.ADVICE, sage.advise, match)
    await fair_play.note_help(services, caller)
    return advice


async def check_analysable(services: Services, caller: Caller, match: Match) -> None:
    check_length(match)
    if CHECKERS in (match.position.mover[OFF], match.position.opponent[OFF]):
        raise Refusal(Reason.NOTHING_TO_ANALYSE)
    if await live_among(services, caller, in_sight(match), pasted=True):
        raise Refusal(Reason.POSITION_LIVE)


def in_sight(match: Match) -> list[Position]:
    """The position and all that its roll can lead to, since advice on it evaluates those too."""
    plays = legal_plays(match.position, match.roll) if match.roll else []
    return [match.position, *(play.result for play in plays)]


def check_length(match: Match) -> None:
    if match.length - min(match.score) > MAX_AWAY:
        raise Refusal(Reason.MATCH_TOO_LONG, limit=MAX_AWAY)


async def live_among(
    services: Services, caller: Caller, positions: Iterable[Position], pasted: bool
) -> set[Position]:
    """Those that are on the board of a rated match, whatever the dice, score or side to move.

    Other people's common openings do not count, unless one was `pasted` in their own server.
    For the caller's own matches, what any legal play would lead to counts too.
    """
    keys = {position: position_key(position) for position in positions}
    live = await live_keys(services, caller, list(keys.values()), pasted)
    return {position for position, key in keys.items() if key in live}


async def live_keys(services: Services, caller: Caller, keys: list[str], pasted: bool) -> set[str]:
    """The same, for positions whose keys are known."""
    if caller.server_id == TERMINAL:
        # Both sides of a rated game there are whoever sits at the keyboard.
        return set()
    db, here = services.db.reader, caller.server_id if pasted else None
    live: set[str] = set()
    for at in range(0, len(keys), KEYS_AT_ONCE):
        live |= await matches.live_keys(db, keys[at : at + KEYS_AT_ONCE], here)
    for player_id in (await players.of_user(db, caller.user_id)).values():
        for table in loading.readable(await matches.open_of(db, player_id)):
            if not table.terms.allows_help:
                live |= set(map(position_key, in_sight(table.match)))
    return live.intersection(keys)
