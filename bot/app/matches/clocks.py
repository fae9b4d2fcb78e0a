"""A table's clock: when it runs, and what comes due. Nothing here stores anything."""

from dataclasses import replace
from enum import Enum, auto

from bot.app.matches.table import Table, Timer
from bot.rules.clock import LIVE_PACES, TIME_CONTROLS
from bot.rules.match import Match

CALL_AFTER = 45
CALL_AFTER_LIVE = 20
ABANDON_AFTER = 30 * 86400


class Notice(Enum):
    TURN = auto()
    """This pings a player who was present, and has not touched their turn."""
    QUIET = auto()
    """If the player has touched their turn, the board is only redrawn, in case it was deleted."""
    REMINDER = auto()
    OUT_OF_TIME = auto()


def may_run(table: Table) -> bool:
    """Tells whether the clock may run.

    After a move to another channel, the other player is not timed until they turn up there.
    """
    return not table.match.over and table.place.moved_by is not table.match.actor.other


def deadline(table: Table, now: float) -> float | None:
    """Returns when time runs out. A stopped clock is treated as if it started now."""
    clock, started_at = table.timer.clock, table.timer.started_at
    if clock is None or table.match.over:
        return None
    return (now if started_at is None else started_at) + clock.left(table.match.actor)


def out_of_time(table: Table, now: float) -> bool:
    end = deadline(table, now)
    return end is not None and end <= now


def flag_has_fallen(table: Table, now: float) -> bool:
    """Returns whether time has run out on a clock where that ends the match without a claim."""
    return out_of_time(table, now) and not TIME_CONTROLS[table.terms.clock].must_be_claimed


def abandoned_at(table: Table) -> float:
    return table.timer.touched_at + ABANDON_AFTER


def started(table: Table, now: float, call_at: float | None) -> Timer:
    """Returns the timer once its board is delivered. A clock that is running stays as it is."""
    timer = replace(table.timer, call_at=call_at)
    if table.match.over or table.computer_to_act:
        return timer
    if timer.started_at is None and may_run(table) and timer.clock:
        timer = replace(timer, started_at=now)
    return timer


def stopped(table: Table, now: float, after: Match | None = None) -> Timer:
    """Charges the player who was awaited. `after` is the match that their action led to."""
    timer, clock, match = table.timer, table.timer.clock, table.match
    if clock is None:
        return timer
    if timer.started_at is not None:
        clock = clock.charged(match.actor, now - timer.started_at)
    if after and _turn_of(after) != _turn_of(match):
        clock = clock.next_turn()
    return replace(timer, clock=clock, started_at=None)


def _turn_of(match: Match) -> tuple[int, int, int]:
    """Identifies the turn. The free seconds start again after each play, take or game."""
    return match.game, match.turns_played, match.cube.value


def _clock_notice(table: Table) -> tuple[Notice, float] | None:
    clock, start = table.timer.clock, table.timer.started_at
    if clock is None or start is None or table.timer.claim_seq == table.seq:
        return None
    end = start + clock.left(table.match.actor)
    remind_before = TIME_CONTROLS[table.terms.clock].remind_before
    if remind_before and not clock.reminded[table.match.actor]:
        return Notice.REMINDER, end - remind_before
    return Notice.OUT_OF_TIME, end


def _notices(table: Table) -> list[tuple[Notice, float]]:
    """Returns the notices that are still to come and their times, the graver first."""
    call_at = table.timer.call_at
    return list(filter(None, [_clock_notice(table), (Notice.TURN, call_at) if call_at else None]))


def notice_due(table: Table, now: float) -> Notice | None:
    notice = next((notice for notice, due_at in _notices(table) if due_at <= now), None)
    return Notice.OUT_OF_TIME if notice is Notice.REMINDER and out_of_time(table, now) else notice


def next_due(table: Table) -> float | None:
    """Returns when the table next needs attending to, unless somebody acts first."""
    if table.match.over:
        return None
    return min([abandoned_at(table), *(due_at for _, due_at in _notices(table))])


def call_after(table: Table) -> float:
    """Returns how long a present player may leave their turn untouched before they are pinged."""
    if table.timer.clock and table.terms.clock in LIVE_PACES:
        return min(CALL_AFTER_LIVE, table.timer.clock.left(table.match.actor) / 3)
    return CALL_AFTER


def noticed(table: Table, notice: Notice, now: float) -> Timer:
    """Returns the timer once this notice has been posted."""
    timer, clock = replace(table.timer, call_at=None), table.timer.clock
    if notice is Notice.QUIET and table.terms.clock in LIVE_PACES:
        timer = replace(timer, call_at=now + CALL_AFTER_LIVE)
    if notice in (Notice.TURN, Notice.QUIET) or clock is None:
        return timer
    clock = replace(clock, reminded=table.match.actor.put(clock.reminded, True))
    claim_seq = table.seq if notice is Notice.OUT_OF_TIME else timer.claim_seq
    return replace(timer, clock=clock, claim_seq=claim_seq)
