"""Choosing the next drill, and judging its answer."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.study import answers, guard
from bot.engine import puzzles
from bot.engine.grading import Decision
from bot.engine.puzzles import Answer, Puzzle
from bot.engine.workers import Priority
from bot.rules.errors import Refusal
from bot.rules.match import Match
from data.study import drills
from data.study.drills import DrillRow, Mistake

CLOSE_ENOUGH = 0.02
_LOOKED_AT = 10
"""How many due drills are tried, in search of one whose position is not held back."""


MATCHES_AT_ONCE = 50
"""A longer history is caught up with over the next few drills."""

AFTER_A_MISS = timedelta(minutes=10)


class Asking(NamedTuple):
    """One time that a drill is asked."""

    drill_id: int
    answers: int


class Backlog(NamedTuple):
    due: int
    next_at: float | None
    """When the first of the rest falls due."""


@dataclass(frozen=True, slots=True)
class DrillQuestion:
    asking: Asking
    mistake: Decision
    due: int
    """How many drills are due, including this one."""


@dataclass(frozen=True, slots=True)
class AnsweredDrill:
    match_id: int
    mistake: Decision
    puzzle: Puzzle
    answer: Answer
    right: bool
    again_at: float
    due: int


async def next_question(services: Services, caller: Caller) -> DrillQuestion | Backlog:
    """Returns the Backlog if no drill is due."""
    services.engine.require()
    reader = services.db.reader
    if (player := await caller.player(reader)) is None:
        return Backlog(0, None)
    await gather(services, caller, player.id)
    now = services.now()
    backlog = Backlog(*await drills.backlog(reader, player.id, now))
    for row in await drills.due(reader, player.id, now, _LOOKED_AT):
        mistake = codec.read(row.body, Decision)
        if not await guard.is_live(services, caller, mistake.match, pasted=False):
            async with services.db.transaction() as db:
                await drills.ask(db, player.id, row.id)
            return DrillQuestion(Asking(row.id, row.answers), mistake, backlog.due)
    if backlog.due:
        raise Refusal(Cause.DRILLS_HELD_BACK)
    return backlog


async def question(services: Services, caller: Caller, asking: Asking) -> DrillQuestion:
    player_id, row = await _unanswered(services, caller, asking)
    due, _ = await drills.backlog(services.db.reader, player_id, services.now())
    return DrillQuestion(asking, codec.read(row.body, Decision), due)


async def answer(
    services: Services, caller: Caller, asking: Asking | None, given: answers.Given
) -> AnsweredDrill:
    """Answers the drill that `asking` names, or else the one that was shown last."""
    player_id, row = await _unanswered(services, caller, asking)
    mistake = codec.read(row.body, Decision)
    chosen = answers.read(mistake.match, given)
    if await guard.is_live(services, caller, mistake.match, pasted=False):
        raise Refusal(Cause.DRILL_HELD_BACK)
    puzzle = await services.engine.run(Priority.ADVICE, puzzles.rank, mistake.match, chosen)
    right, now = puzzle.loss(chosen) <= CLOSE_ENOUGH, services.now()
    memory, again_at = await asyncio.to_thread(reschedule, row.memory, right, now)
    async with services.db.transaction() as db:
        if not await drills.note_answer(db, row, memory, again_at):
            raise Refusal(Cause.DRILL_CLOSED)
    due, _ = await drills.backlog(services.db.reader, player_id, now)
    return AnsweredDrill(row.match_id, mistake, puzzle, chosen, right, again_at, due)


async def _unanswered(
    services: Services, caller: Caller, asking: Asking | None
) -> tuple[int, DrillRow]:
    """Returns the caller's player ID and the drill that they have yet to answer."""
    db = services.db.reader
    player = await caller.player(db)
    if asking is None:
        if player and (row := await drills.asked(db, player.id)):
            return player.id, row
        raise Refusal(Cause.NO_DRILL_ASKED)
    row = await drills.get(db, player.id, asking.drill_id) if player else None
    if player and row and row.answers == asking.answers:
        return player.id, row
    raise Refusal(Cause.DRILL_CLOSED)


async def gather(services: Services, caller: Caller, player_id: int) -> None:
    reader = services.db.reader
    if await drills.has_voided_source(reader, player_id):
        # The voided match's mistakes may also be in other matches, so all are read again.
        async with services.db.transaction() as db:
            await drills.clear_sources(db, player_id)
    for source in await drills.new_sources(reader, player_id, MATCHES_AT_ONCE):
        found = await asyncio.to_thread(_mistakes, await drills.errors_in(reader, source))
        async with services.db.transaction() as db:
            player = await caller.player(db)
            if player is None or player.id != player_id:
                # They were forgotten meanwhile.
                return
            await drills.add(db, player_id, source.match_id, found)


def _mistakes(bodies: list[str]) -> list[Mistake]:
    decisions = ((codec.read(body, Decision), body) for body in bodies)
    return [Mistake(_key(each.match), each.loss, body) for each, body in decisions]


def _key(match: Match) -> str:
    """Returns all that bears on a decision, whichever colour had it."""
    seats = match.turn, match.turn.other
    away = [match.length - match.score[seat] if match.length else 0 for seat in seats]
    rules = ["jacoby"] * match.jacoby + ["beavers"] * match.beavers
    cube = match.cube.value, match.cube_objection(match.turn), match.cube.owner is None
    return " ".join(map(str, (match.position.id, match.phase, match.roll, *away, *cube, *rules)))


def reschedule(memory: str | None, right: bool, now: float) -> tuple[str, float]:
    """Returns the scheduler's new state, and when the drill is next due.

    The library's default spaces the repeats for a 90% chance of recall.
    """
    import fsrs

    scheduler = fsrs.Scheduler(
        learning_steps=[AFTER_A_MISS], relearning_steps=[AFTER_A_MISS], enable_fuzzing=False
    )
    # Without an ID, the library sleeps in order to make one from the time.
    card = fsrs.Card.from_json(memory) if memory else fsrs.Card(card_id=0)
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(now, UTC))
    return card.to_json(), card.due.timestamp()
