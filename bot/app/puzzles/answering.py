"""Each person's one answer to a puzzle."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.puzzles.daily import Daily, EndedPuzzle, outcome
from bot.app.study import answers
from bot.engine.puzzles import Answer
from bot.rules.errors import Refusal
from data.club import traces
from data.storage.database import Reader
from data.study import puzzles
from data.study.puzzles import AnswerRow

JUST_CHANGED_SECONDS = 3600


class Answered(NamedTuple):
    answer: Answer
    points: int
    streak: int


class Attempt(NamedTuple):
    """Where one person stands with a puzzle."""

    daily: Daily
    answered: Answered | None
    ended: EndedPuzzle | None = None
    is_new: bool = False
    """Whether this request is the one that answered."""


async def look(services: Services, caller: Caller, daily: Daily) -> Attempt:
    db = services.db.reader
    player = await caller.player(db)
    row = await puzzles.answer(db, daily.id, player.id) if player else None
    answered = Answered(daily.answer_at(row.place), row.points, row.streak) if row else None
    over = daily.ends_at <= services.now()
    if not over:
        await _refuse_if_forgotten_since_answering(db, caller, daily)
    return Attempt(daily, answered, await outcome(db, daily) if over else None)


async def answer(services: Services, caller: Caller, daily: Daily, given: answers.Given) -> Attempt:
    """Records an answer, unless it is a second or a late one. An illegal one raises Refusal."""
    before = await look(services, caller, daily)
    if before.answered or before.ended:
        return before
    puzzle = daily.puzzle
    chosen = answers.read(puzzle.match, given)
    place, points = puzzle.place(chosen), puzzle.score(chosen)
    async with services.db.transaction() as db:
        await _refuse_if_forgotten_since_answering(db, caller, daily)
        player = await caller.person.enrol(db, caller.server_id)
        is_new = daily.ends_at > services.now() and not await puzzles.answer(
            db, daily.id, player.id
        )
        if is_new:
            streak = 1 + await _streak_before(db, caller.server_id, daily, player.id)
            await puzzles.add_answer(db, daily.id, player.id, AnswerRow(place, points, streak))
    return (await look(services, caller, daily))._replace(is_new=is_new)


async def may_mean_the_last(services: Services, caller: Caller, daily: Daily, typed: str) -> bool:
    """Returns whether a typed answer may have been meant for the puzzle that has just ended.

    A play's points tell which position it is for, but a word such as "take" fits any day's.
    """
    row = await puzzles.numbered(services.db.reader, caller.server_id, daily.number - 1)
    if row is None or services.now() - row.ends_at > JUST_CHANGED_SECONDS:
        return False
    for each in (daily, Daily.from_row(row)):
        if not each.puzzle.is_cube or (await look(services, caller, each)).answered:
            return False
        try:
            answers.read(each.puzzle.match, typed)
        except Refusal:
            return False
    return True


async def _refuse_if_forgotten_since_answering(db: Reader, caller: Caller, daily: Daily) -> None:
    if await traces.find(db, caller.server_id, caller.user_id, "puzzle_id", daily.id):
        raise Refusal(Cause.PUZZLE_ANSWERED, when=datetime.fromtimestamp(daily.ends_at, UTC))


async def _streak_before(db: Reader, server_id: int, daily: Daily, player_id: int) -> int:
    last = await puzzles.numbered(db, server_id, daily.number - 1) if daily.follows else None
    row = await puzzles.answer(db, last.id, player_id) if last else None
    return row.streak if row else 0
