"""Keeps the engine's advice away from positions that are being played for something:
in a match, or as a daily puzzle."""

import asyncio
from collections.abc import Iterable

from bot.app import codec
from bot.app.callers import TERMINAL, Caller
from bot.app.errors import Reason
from bot.app.matches import loading
from bot.app.matches.saving import COMMON_OPENING, position_key
from bot.app.services import Services
from bot.rules.match import Match
from bot.rules.plays import legal_plays
from bot.rules.position import START, Position, Side
from data import groups, matches, players, puzzles

KEYS_AT_ONCE = 500
"""Moves are read through the same connection, and get their turn between these queries."""

A_WHOLE_PLAY = 4
A_DISGUISE = 2
"""How many checkers may stand elsewhere in a position that still gives a live one away."""


def in_sight(match: Match) -> list[Position]:
    """The position and all that its roll can lead to, since advice on it evaluates those too."""
    plays = legal_plays(match.position, match.roll) if match.roll else []
    return [match.position, *(play.result for play in plays)]


async def is_live(services: Services, caller: Caller, match: Match, pasted: bool) -> bool:
    return await objection(services, caller, match, pasted) is not None


async def objection(
    services: Services, caller: Caller, match: Match, pasted: bool
) -> Reason | None:
    """Why advice on this must wait, if it must. `pasted` is for one that the caller chose.

    Every game has the opening position, so only the caller's own opening roll is held back.
    """
    if match.position == START:
        own = await _own_matches(services, caller)
        same = any(each.position == START and _same_roll(each, match) for each in own)
        return Reason.POSITION_LIVE if same else None
    live = await live_among(services, caller, in_sight(match), pasted=False)
    if pasted and not live:
        live = await live_among(services, caller, [match.position], pasted=True)
    return next(iter(live.values()), None)


def _same_roll(first: Match, second: Match) -> bool:
    return bool(first.roll and second.roll and first.roll.dice == second.roll.dice)


async def live_among(
    services: Services, caller: Caller, positions: Iterable[Position], pasted: bool
) -> dict[Position, Reason]:
    """Those of a guarded match or a daily puzzle, whatever the dice, score or side to move.

    Other people's common openings do not count, unless one was `pasted` in their own server.
    For the caller's own matches and puzzles, a position that is nearly the same counts too.
    """
    keys = {position: position_key(position) for position in positions}
    live = await live_keys(services, caller, list(keys.values()), pasted)
    return {position: live[key] for position, key in keys.items() if key in live}


async def live_keys(
    services: Services, caller: Caller, keys: list[str], pasted: bool
) -> dict[str, Reason]:
    """The same, for positions whose keys are known."""
    if caller.server_id == TERMINAL:
        # Both sides of a rated game there are whoever sits at the keyboard.
        return {}
    db, here = services.db.reader, caller.server_id if pasted else None
    live: set[str] = set()
    for at in range(0, len(keys), KEYS_AT_ONCE):
        live |= await matches.live_keys(db, keys[at : at + KEYS_AT_ONCE], here)
    live.discard(START.id)
    for match in await _own_matches(services, caller):
        live |= await asyncio.to_thread(_resembling, match, keys, pasted)
    puzzling = await _puzzle_keys(services, caller, keys, pasted)
    return {
        key: Reason.POSITION_LIVE if key in live else Reason.POSITION_PUZZLE
        for key in live | puzzling
    }


async def _puzzle_keys(
    services: Services, caller: Caller, keys: list[str], pasted: bool
) -> set[str]:
    """Having answered makes no difference, since advice can be shown to others."""
    db, now = services.db.reader, services.now()
    found: set[str] = set()
    for at in range(0, len(keys), KEYS_AT_ONCE):
        found |= await puzzles.open_keys(db, keys[at : at + KEYS_AT_ONCE], now)
    for state in await puzzles.open_states(db, caller.server_id, caller.user_id, now):
        found |= await asyncio.to_thread(_resembling, codec.read_match(state), keys, pasted)
    return found


async def _own_matches(services: Services, caller: Caller) -> list[Match]:
    """The caller's open matches that allow no help, in any server."""
    if caller.server_id == TERMINAL:
        return []
    db, found = services.db.reader, []
    for player_id in (await players.of_user(db, caller.user_id)).values():
        found += await matches.open_of(db, player_id)
        in_groups = [row["match_id"] for row in await groups.open_of(db, player_id)]
        found += await matches.get_many(db, list(filter(None, in_groups)))
    return [table.match for table in loading.readable(found) if not table.terms.allows_help]


def _resembling(live: Match, keys: list[str], pasted: bool) -> set[str]:
    """Positions that the caller did not choose meet an opening by chance, so they must be exact."""
    plain, disguised = (A_WHOLE_PLAY, A_DISGUISE) if pasted else (1, 1)
    sighted = in_sight(live)
    if not pasted and live.turns_played < COMMON_OPENING:
        return set(map(position_key, sighted)).intersection(keys)

    def resembles(position: Position) -> bool:
        apart = _checkers_apart(position, live.position)
        # A play moves four checkers at the most, and may hit as many.
        if apart <= plain or apart > 2 * A_WHOLE_PLAY + disguised:
            return apart <= plain
        return any(_checkers_apart(position, each) <= disguised for each in sighted)

    return {key for key in keys if resembles(Position.from_id(key))}


def _checkers_apart(first: Position, second: Position) -> int:
    """How many checkers would have to move to make one the other, whoever is on roll."""

    def moved(one: Side, other: Side) -> int:
        return sum(here - there for here, there in zip(one, other, strict=True) if here > there)

    return min(
        moved(first.mover, each.mover) + moved(first.opponent, each.opponent)
        for each in (second, second.swapped())
    )
