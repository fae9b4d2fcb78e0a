"""Today's puzzle, which is opened by its post or by the first person who asks."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.app.core import codec
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.puzzles import days, preparing
from bot.app.puzzles.preparing import Searches
from bot.engine.puzzles import Answer, Puzzle
from bot.rules.errors import Refusal
from data.storage.database import Reader, Transaction
from data.study import puzzles
from data.study.puzzles import PuzzleRow


@dataclass(frozen=True, slots=True)
class Daily:
    id: int
    number: int
    """Each server numbers its puzzles from 1."""
    ends_at: float
    follows: bool
    """Whether a streak carries over from the puzzle before."""
    posted: bool
    puzzle: Puzzle

    @classmethod
    def from_row(cls, row: PuzzleRow) -> "Daily":
        return codec.from_row(row._asdict() | {"puzzle": json.loads(row.body)}, cls)

    def answer_at(self, place: int) -> Answer:
        return self.puzzle.answer(self.puzzle.options[place])


class Count(NamedTuple):
    answer: Answer
    people: int


class EndedPuzzle(NamedTuple):
    """A puzzle that has ended, with how many chose what, the commonest first."""

    daily: Daily
    counts: list[Count]


async def today(
    services: Services, server_id: int, before_search: Callable[[], Awaitable[None]] | None = None
) -> Daily:
    """Returns today's puzzle. Refuses with an Outage if none is ready and the engine is down."""
    row = await puzzles.latest(services.db.reader, server_id)
    while row is None or row.ends_at <= services.now():
        async with services.db.transaction() as db:
            row = await _open(db, server_id, services.now())
        if row is None:
            services.engine.require()
            if before_search:
                await before_search()
            with services[Searches].awaiting(server_id):
                await preparing.prepare(services, server_id, for_today=True)
    return Daily.from_row(row)


async def load(services: Services, server_id: int, puzzle_id: int) -> Daily:
    if (row := await puzzles.get(services.db.reader, server_id, puzzle_id)) is None:
        raise Refusal(Cause.PUZZLE_GONE)
    return Daily.from_row(row)


async def outcome(db: Reader, daily: Daily) -> EndedPuzzle:
    tally = await puzzles.tally(db, daily.id)
    return EndedPuzzle(daily, [Count(daily.answer_at(place), people) for place, people in tally])


async def _open(db: Transaction, server_id: int, now: float) -> PuzzleRow | None:
    """Opens today's puzzle, if one is ready. Days that had no puzzle are not made up for."""
    last = await puzzles.latest(db, server_id)
    if last and last.ends_at > now:
        return last
    if (puzzle_id := await puzzles.prepared(db, server_id)) is None:
        return None
    calendar = await days.of_server(db, server_id)
    day, follows = calendar.at(now), False
    if last:
        day_after = date.fromisoformat(last.day) + days.DAY
        # A later posting time, or a zone further west, could repeat the last puzzle's day.
        # But if a wrong clock dated that one far ahead, this one goes back to the calendar.
        is_far_ahead = day_after - day > days.MOST_AHEAD + days.DAY
        day = day if is_far_ahead else max(day, day_after)
        # Where a post is overdue, a day without a puzzle was the bot's doing, and breaks no streak.
        follows = day <= day_after or (await puzzles.schedule(db, server_id)).is_overdue(now)
    ends_at = calendar.end_of_puzzle(day, now)
    while await puzzles.last_day_until(db, server_id, day.isoformat()) == day.isoformat():
        day += days.DAY
    await puzzles.update(
        db,
        puzzle_id,
        number=last.number + 1 if last else 1,
        day=day.isoformat(),
        ends_at=ends_at,
        follows=follows,
    )
    await preparing.PREPARE_PUZZLE.schedule(db, server_id, now)
    return await puzzles.latest(db, server_id)
