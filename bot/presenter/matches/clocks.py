"""Deadlines and reminders."""

from bot.app.matches import clocks
from bot.app.matches.clocks import Notice
from bot.app.matches.table import Table
from bot.presenter.cards import small
from bot.presenter.matches.holidays import holds_text
from bot.presenter.wording import Wording
from bot.rules.clock import LIVE_PACES, Clock


def time_left(wording: Wording, table: Table, now: float) -> str:
    """Returns when the mover's time runs out, or nothing unless their clock is running down."""
    end = clocks.deadline(table, now)
    is_late = clocks.out_of_time(table, now) and not clocks.flag_has_fallen(table, now)
    is_stopped = is_late or clocks.is_held(table, now) or not clocks.may_run(table)
    return "" if end is None or is_stopped else wording.when(end)


def clock_trouble(wording: Wording, table: Table, now: float) -> str:
    """Returns a line if the time is up, a clock is held, or the clock is waiting for the mover."""
    end = clocks.deadline(table, now)
    if clocks.out_of_time(table, now) and not clocks.flag_has_fallen(table, now):
        return wording.say("clock.expired", other=table.sides[table.match.actor.other])
    if end and not clocks.may_run(table) and not clocks.is_held(table, now):
        return wording.say("clock.waiting", when=wording.when(clocks.abandoned_at(table)))
    held = holds_text(wording, table, now)
    return held and small(held)


def deadline_line(wording: Wording, table: Table, now: float) -> str:
    """Returns the clock in full, with the banks of a live one."""
    when, clock = time_left(wording, table, now), table.timer.clock
    if not when or clock is None:
        return clock_trouble(wording, table, now)
    if table.terms.clock not in LIVE_PACES:
        return wording.say("clock.deadline", when=when)
    return live_clock_line(wording, clock, when)


def live_clock_line(wording: Wording, clock: Clock, when: str) -> str:
    white, black = (f"{int(bank) // 60}:{int(bank) % 60:02}" for bank in clock.next_turn().bank)
    return wording.say("clock.live", when=when, white=white, black=black)


def notice_line(wording: Wording, table: Table, notice: Notice, now: float) -> str:
    late, other = wording.mention(table.actor), table.sides[table.match.actor.other]
    if notice is Notice.REMINDER:
        when = wording.when(clocks.deadline(table, now) or now)
        return wording.say("clock.reminder", player=late, other=other, when=when)
    key = "clock.cancellable" if table.match.barely_begun else "clock.claimable"
    return wording.say(key, player=late, other=wording.mention(other))
