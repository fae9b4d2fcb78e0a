"""Deadlines and reminders."""

from bot.app.matches import clocks
from bot.app.matches.clocks import Notice
from bot.app.matches.table import Table
from bot.presenter.wording import Wording
from bot.rules.clock import LIVE_PACES


def deadline_line(wording: Wording, table: Table, now: float) -> str:
    end, clock = clocks.deadline(table, now), table.timer.clock
    if end is None or clock is None:
        return ""
    if end <= now and not clocks.flag_has_fallen(table, now):
        return wording.say("clock.expired", other=table.sides[table.match.actor.other])
    if not clocks.may_run(table):
        return wording.say("clock.waiting", when=wording.when(clocks.abandoned_at(table)))
    if table.terms.clock not in LIVE_PACES:
        return wording.say("clock.deadline", when=wording.when(end))
    white, black = (f"{int(bank) // 60}:{int(bank) % 60:02}" for bank in clock.next_turn().bank)
    return wording.say("clock.live", when=wording.when(end), white=white, black=black)


def notice_line(wording: Wording, table: Table, notice: Notice, now: float) -> str:
    late, other = wording.mention(table.actor), table.sides[table.match.actor.other]
    if notice is Notice.REMINDER:
        when = wording.when(clocks.deadline(table, now) or now)
        return wording.say("clock.reminder", player=late, other=other, when=when)
    key = "clock.cancellable" if table.match.barely_begun else "clock.claimable"
    return wording.say(key, player=late, other=wording.mention(other))
