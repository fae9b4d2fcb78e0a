"""A table's clock: when it runs, and what comes due. Nothing here stores anything."""

from dataclasses import replace
from enum import Enum, auto

from bot.app.matches.table import Hold, Table, Timer
from bot.rules.clock import LIVE_PACES, TIME_CONTROLS, Clock
from bot.rules.match import Match

CALL_AFTER = 45
CALL_AFTER_LIVE = 20
CALL_BETWEEN_GAMES = 60
ABANDON_AFTER = 30 * 86400
IDLE_BETWEEN_GAMES = 30 * 60
"""A chouette, or a session on a live clock, ends if it is left this long between games."""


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
    is_in_play = not (table.match.over or table.is_between_games)
    return is_in_play and table.place.moved_by is not table.match.actor.other


def deadline(table: Table, now: float) -> float | None:
    """Returns when time runs out. A stopped clock is treated as if it started now."""
    clock, started_at = table.timer.clock, table.timer.started_at
    if clock is None or table.match.over or table.is_between_games:
        return None
    start, left = now if started_at is None else started_at, clock.left(table.match.actor)
    # A hold cannot rescue a flag that has fallen.
    return (max(start, held_until(table)) if left > 0 else start) + left


def held_until(table: Table) -> float:
    """Returns the time before which the mover's clock does not run. A live one is never held."""
    return 0 if table.terms.clock in LIVE_PACES else table.timer.holds[table.match.actor].until


def is_held(table: Table, now: float) -> bool:
    return now < held_until(table) and not out_of_time(table, now)


def held(table: Table, holds: tuple[Hold, Hold], now: float) -> Timer:
    """Returns the timer under these holds. The time used so far is charged first."""
    timer = table.timer
    first, second = (
        # A hold that is cut short ends now, so that the time before is still not charged.
        new._replace(until=max(new.until, min(old.until, now)))
        for old, new in zip(timer.holds, holds, strict=True)
    )
    if (first, second) == timer.holds:
        return timer
    if _idle_held_until(table, (first, second)) > now:
        idle = max(now - max(timer.touched_at, _idle_held_until(table, timer.holds)), 0)
        if table.terms.clock not in LIVE_PACES and timer.started_at is not None:
            timer = replace(stopped(table, now), started_at=now)
        timer = replace(timer, idle_used=timer.idle_used + idle)
    return replace(timer, holds=(first, second), redraw_at=redraw_now(table, now))


def redraw_now(table: Table, now: float) -> float | None:
    """Returns when to show a change of hold, which is never on a live clock."""
    return None if table.terms.clock in LIVE_PACES else now


def spares_pings(table: Table, user_id: int, now: float) -> bool:
    """Returns whether this player is on a holiday that covers the match."""
    return table.terms.clock not in LIVE_PACES and any(
        hold.is_holiday(now) and side.includes(user_id)
        for side, hold in zip(table.sides, table.timer.holds, strict=True)
    )


def out_of_time(table: Table, now: float) -> bool:
    end = deadline(table, now)
    return end is not None and end <= now


def flag_has_fallen(table: Table, now: float) -> bool:
    """Returns whether time has run out on a clock where that ends the match without a claim."""
    return out_of_time(table, now) and not TIME_CONTROLS[table.terms.clock].must_be_claimed


def abandoned_at(table: Table) -> float:
    """Returns when the table ends if nobody touches it."""
    timer, left = table.timer, _idle_allowed(table) - table.timer.idle_used
    until = _idle_held_until(table, timer.holds) if left > 0 else 0
    return max(timer.touched_at, until) + left


def _idle_allowed(table: Table) -> float:
    control = TIME_CONTROLS.get(table.terms.clock)
    if control is None or not table.is_between_games:
        return ABANDON_AFTER
    return IDLE_BETWEEN_GAMES if control.is_live else control.free


def _idle_held_until(table: Table, holds: tuple[Hold, Hold]) -> float:
    """Returns the time before which the table does not count as idle."""
    if table.is_between_games and table.terms.clock in LIVE_PACES:
        return 0
    return max(holds[seat].until for seat in table.awaited)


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
        clock = clock.charged(match.actor, now - max(timer.started_at, held_until(table)))
    if after and _turn_of(after) != _turn_of(match):
        clock = clock.next_turn()
    if after and table.is_between_games and (fresh := Clock.at(table.terms.clock, 1)):
        # Each game of a session has the bank of a 1-point match.
        clock = replace(fresh, used=clock.used)
    return replace(timer, clock=clock, started_at=None)


def _turn_of(match: Match) -> tuple[int, int, int]:
    """Identifies the turn. The free seconds start again after each play, take or game."""
    return match.game, match.turns_played, match.cube.value


def _clock_notice(table: Table) -> tuple[Notice, float] | None:
    clock, start = table.timer.clock, table.timer.started_at
    if clock is None or start is None or table.timer.claim_seq == table.seq:
        return None
    end = deadline(table, start) or start
    remind_before = TIME_CONTROLS[table.terms.clock].remind_before
    if remind_before and not clock.reminded[table.match.actor]:
        return Notice.REMINDER, min(max(end - remind_before, held_until(table)), end)
    return Notice.OUT_OF_TIME, end


def _notices(table: Table) -> list[tuple[Notice, float]]:
    """Returns the notices that are still to come and their times, the graver first."""
    timer = table.timer
    call = (Notice.TURN, timer.call_at) if timer.call_at else None
    is_away = call and all(spares_pings(table, each, call[1]) for each in table.awaited_ids)
    redraw_at = None if table.delivery.parked else timer.redraw_at
    redraw = (Notice.QUIET, redraw_at) if redraw_at else None
    return list(filter(None, [_clock_notice(table), None if is_away else call, redraw]))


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
    if table.is_between_games:
        return CALL_BETWEEN_GAMES
    if table.timer.clock and table.terms.clock in LIVE_PACES:
        return min(CALL_AFTER_LIVE, table.timer.clock.left(table.match.actor) / 3)
    return CALL_AFTER


def noticed(table: Table, notice: Notice, now: float) -> Timer:
    """Returns the timer once this notice has been posted."""
    timer, clock = replace(table.timer, call_at=None), table.timer.clock
    if timer.redraw_at and timer.redraw_at <= now:
        ends = [end for hold in timer.holds for end in hold if end > now]
        timer = replace(timer, redraw_at=min(ends, default=None))
        if notice is Notice.QUIET and (table.timer.call_at or 0) > now:
            return replace(timer, call_at=table.timer.call_at)
    if notice is Notice.QUIET and table.terms.clock in LIVE_PACES and not table.is_between_games:
        timer = replace(timer, call_at=now + CALL_AFTER_LIVE)
    if notice in (Notice.TURN, Notice.QUIET) or clock is None:
        return timer
    clock = replace(clock, reminded=table.match.actor.put(clock.reminded, True))
    claim_seq = table.seq if notice is Notice.OUT_OF_TIME else timer.claim_seq
    return replace(timer, clock=clock, claim_seq=claim_seq)
