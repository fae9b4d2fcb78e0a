"""Keeps the engine's advice away from positions that are being played for something:
in a match, or as a daily puzzle."""

import asyncio
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.app.core import codec
from bot.app.core.callers import TERMINAL, Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.saving import COMMON_OPENING, position_key
from bot.app.matches.table import Table
from bot.rules.errors import Refusal
from bot.rules.events import evolve
from bot.rules.match import STARTS, Match
from bot.rules.plays import legal_plays
from bot.rules.position import CHECKERS, Position
from data.club import players
from data.play import groups, log, matches
from data.study import puzzles

KEYS_AT_ONCE = 500
"""Moves are read through the same connection, and get their turn between these queries."""

_START_KEYS = {start.id for start in STARTS}

A_WHOLE_PLAY = 4
WELL_UNDER_WAY = 10
"""From this turn on, only about one record in a hundred comes within WIDE of a game by chance."""


class Reach(NamedTuple):
    """How many checkers may stand elsewhere in a position that still gives a live one away."""

    as_it_stands: int
    after_a_play: int


EXACT, NARROW, CLOSE, WIDE = Reach(0, 0), Reach(1, 1), Reach(2, 1), Reach(A_WHOLE_PLAY, 2)


def in_sight(match: Match) -> list[Position]:
    """Returns the position and all that its roll can lead to, since advice on it evaluates those
    too.
    """
    plays = legal_plays(match.position, match.roll) if match.roll else []
    return [match.position, *(play.result for play in plays)]


async def is_live(services: Services, caller: Caller, match: Match, pasted: bool = True) -> bool:
    return await objection(services, caller, match, pasted) is not None


async def objection(services: Services, caller: Caller, match: Match, pasted: bool) -> Cause | None:
    """Returns why advice on this must wait, if it must.

    `pasted` is for a position that the caller could have made up: an ID, or any turn of a file.
    Every turn of a game that began at a set position is taken as one.
    Many games share an opening position, so only the caller's own opening roll is held back.
    """
    if match.position in STARTS:
        own = await _own_matches(services, caller)
        same = any(each.position == match.position and _same_roll(each, match) for each in own)
        return Cause.POSITION_LIVE if same else None
    live = await live_among(services, caller, in_sight(match), pasted=False)
    if (pasted or match.is_set_up) and not live:
        live = await live_among(services, caller, [match.position], pasted=True)
    return next(iter(live.values()), None)


def _same_roll(first: Match, second: Match) -> bool:
    return bool(first.roll and second.roll and first.roll.dice == second.roll.dice)


async def live_among(
    services: Services, caller: Caller, positions: Iterable[Position], pasted: bool
) -> dict[Position, Cause]:
    """Returns the positions that belong to a guarded match or a daily puzzle, whatever the dice,
    score or side to move.

    Other people's common openings do not count, unless one was `pasted` in their own server.
    For the caller's own matches and puzzles, a position that is nearly the same counts too.
    """
    # A review's export brings thousands.
    keys = await asyncio.to_thread(lambda: {each: position_key(each) for each in positions})
    reach = (lambda _: WIDE) if pasted else _reach_of_play
    live = await _live_keys(services, caller, list(keys.values()), reach, openings=pasted)
    return {position: live[key] for position, key in keys.items() if key in live}


async def check_record(
    services: Services, caller: Caller, keys: list[str], left_off_at: list[str]
) -> None:
    """Refuses an uploaded record that holds a live position, since even its totals are advice.

    `left_off_at` has the last positions of a game that the record leaves unfinished.
    """
    live = await _live_keys(services, caller, left_off_at, lambda _: WIDE, openings=True)
    if live := live or await _live_keys(services, caller, keys, _reach_of_record, openings=False):
        raise Refusal(min(live.values()))


async def objection_to_review(services: Services, caller: Caller, table: Table) -> Cause | None:
    """Returns why the whole review of one of our matches must wait, if it must.

    A game from a position can be one turn long, so that even its totals are advice.
    """
    if not table.terms.position:
        return None
    entries = await log.read(services.db.reader, table.id, 0, table.seq)
    positions = await asyncio.to_thread(_set_up_positions, table.terms.start, entries)
    return min((await live_among(services, caller, positions, pasted=True)).values(), default=None)


def _set_up_positions(match: Match, entries: list[str]) -> set[Position]:
    """Returns the positions of a match's first game, and decodes no more of its log than that."""
    positions = set()
    for event in (event for entry in entries for event in codec.read_events([entry])):
        if not (match := evolve(match, event)).is_set_up:
            break
        positions.add(match.position)
    return positions - {match.variant.start}


async def helped_by_record(services: Services, caller: Caller, keys: list[str]) -> list[int]:
    """Returns the IDs of the caller's open matches that allow help, and that a record holds."""
    helped = []
    for table in await _own_tables(services, caller):
        reach = _reach_of_record(table.match) if table.terms.allows_help else None
        if reach and len(await asyncio.to_thread(_resembling, [(table.match, reach)], keys)):
            helped.append(table.id)
    return helped


def _reach_of_play(live: Match) -> Reach:
    """Positions that the caller did not choose meet an opening by chance, so they must be exact."""
    return EXACT if live.turns_played < COMMON_OPENING else NARROW


def _reach_of_record(live: Match) -> Reach | None:
    """Returns how near to a live match a record may come.

    Most records resemble a young game, so for such a game only their advice is held back, turn by
    turn.
    """
    if live.turns_played < COMMON_OPENING:
        return None
    return CLOSE if live.turns_played < WELL_UNDER_WAY else WIDE


async def _live_keys(
    services: Services,
    caller: Caller,
    keys: list[str],
    reach: Callable[[Match], Reach | None],
    openings: bool,
) -> dict[str, Cause]:
    """Returns the live keys, each with its cause.

    `reach` is for the caller's own matches and puzzles. With `openings`, those of other people's
    games in this server count too.
    """
    if caller.server_id == TERMINAL or not keys:
        # Both sides of a rated game at a terminal are whoever sits at the keyboard.
        return {}
    db, now, here = services.db.reader, services.now(), caller.server_id if openings else None
    playing: set[str] = set()
    puzzling: set[str] = set()
    for at in range(0, len(keys), KEYS_AT_ONCE):
        playing |= await matches.live_keys(db, keys[at : at + KEYS_AT_ONCE], here)
        puzzling |= await puzzles.open_keys(db, keys[at : at + KEYS_AT_ONCE], now)
    playing -= _START_KEYS
    # Having answered a puzzle makes no difference, since advice can be shown to others.
    states = await puzzles.open_states(db, caller.server_id, caller.user_id, now)
    own = await _own_matches(services, caller)
    for found, guarded in ((playing, own), (puzzling, map(codec.read_match, states))):
        if reaches := [(each, within) for each in guarded if (within := reach(each))]:
            found |= await asyncio.to_thread(_resembling, reaches, keys)
    return {
        key: Cause.POSITION_LIVE if key in playing else Cause.POSITION_PUZZLE
        for key in playing | puzzling
    }


async def _own_matches(services: Services, caller: Caller) -> list[Match]:
    """Returns the caller's open matches that allow no help, in any server."""
    tables = await _own_tables(services, caller)
    return [table.match for table in tables if not table.terms.allows_help]


async def _own_tables(services: Services, caller: Caller) -> list[Table]:
    if caller.server_id == TERMINAL:
        return []
    db, found = services.db.reader, []
    for player_id in (await players.of_user(db, caller.user_id)).values():
        found += await matches.open_of(db, player_id)
        in_groups = [row["match_id"] for row in await groups.open_of(db, player_id)]
        found += await matches.get_many(db, list(filter(None, in_groups)))
    return list(loading.readable(found))


def _resembling(guarded: list[tuple[Match, Reach]], keys: list[str]) -> set[str]:
    """Returns the keys within reach of any of these matches, whoever is on roll."""
    positions = {key: Position.from_id(key) for key in keys}
    views = [(key, _bits(view)) for key, p in positions.items() for view in (p, p.swapped())]
    found = set()
    for live, reach in guarded:
        stands, *after_plays = map(_bits, in_sight(live))
        for key, view in views:
            apart = _checkers_apart(view, stands)
            # A play moves four checkers at the most, and may hit as many.
            if apart <= reach.as_it_stands or (
                apart <= 2 * A_WHOLE_PLAY + reach.after_a_play
                and any(_checkers_apart(view, each) <= reach.after_a_play for each in after_plays)
            ):
                found.add(key)
    return found


def _bits(position: Position) -> int:
    """Gives each checker a bit, by its point and its height there, so that comparing is quick."""
    counts = (*position.mover, *position.opponent)
    return sum(((1 << count) - 1) << CHECKERS * at for at, count in enumerate(counts) if count)


def _checkers_apart(first: int, second: int) -> int:
    """Returns how many checkers would have to move to make one position's bits the other's."""
    return (first & ~second).bit_count()
