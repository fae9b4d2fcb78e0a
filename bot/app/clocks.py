"""A table's clock: when it runs, and what comes due. Functions return the columns to change."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

from bot.app import codec
from bot.app.tables import Table
from bot.rules.clock import Clock, Pace
from bot.rules.match import Match

REMIND_BEFORE = 86400
ABANDON_AFTER = 30 * 86400


class Notice(Enum):
    REMINDER = auto()
    OUT_OF_TIME = auto()


def clock_of(table: Table) -> Clock | None:
    if table.row.clock_state:
        return codec.read_clock(table.row.clock_state)
    return Clock.at(Pace(table.row.clock), table.row.length)


def may_run(table: Table) -> bool:
    """After a move to another channel, the other player is not timed until they turn up there."""
    return not table.match.over and table.row.moved_by != table.match.actor.other


def deadline(table: Table, now: float) -> float | None:
    """For a stopped clock, the deadline if it started now."""
    clock = clock_of(table)
    if clock is None or table.match.over:
        return None
    started = table.row.clock_started
    return (now if started is None else started) + clock.left(table.match.actor)


def out_of_time(table: Table, now: float) -> bool:
    end = deadline(table, now)
    return end is not None and end <= now


def abandoned_at(table: Table) -> float:
    return table.row.touched_at + ABANDON_AFTER


def started(table: Table, now: float) -> dict[str, Any]:
    if table.row.clock_started is not None or not may_run(table) or clock_of(table) is None:
        return {}
    running = replace(table, row=table.row._replace(clock_started=now))
    return {"clock_started": now, "due_at": next_due(running)}


def stopped(table: Table, now: float, after: Match | None = None) -> dict[str, Any]:
    """Charge the player who was awaited. `after` is the match that their action led to."""
    clock, match = clock_of(table), table.match
    if clock is None:
        return {}
    if table.row.clock_started is not None:
        clock = clock.charged(match.actor, now - table.row.clock_started)
    if after and (after.game, after.turns_played) != (match.game, match.turns_played):
        clock = clock.next_turn()
    return {"clock_state": codec.write(clock), "clock_started": None}


def next_notice(table: Table) -> tuple[Notice, float] | None:
    clock, start = clock_of(table), table.row.clock_started
    if clock is None or start is None or table.row.claim_seq == table.row.seq:
        return None
    end = start + clock.left(table.match.actor)
    if table.row.clock == Pace.RELAXED and not clock.reminded[table.match.actor]:
        return Notice.REMINDER, end - REMIND_BEFORE
    return Notice.OUT_OF_TIME, end


def next_due(table: Table) -> float:
    notice = next_notice(table)
    return min(notice[1], abandoned_at(table)) if notice else abandoned_at(table)


def noticed(table: Table, notice: Notice) -> dict[str, Any]:
    clock = clock_of(table)
    assert clock is not None
    clock = replace(clock, reminded=table.match.actor.put(clock.reminded, True))
    changes: dict[str, Any] = {"clock_state": codec.write(clock)}
    if notice is Notice.OUT_OF_TIME:
        changes["claim_seq"] = table.row.seq
    return changes | {"due_at": next_due(replace(table, row=table.row._replace(**changes)))}
