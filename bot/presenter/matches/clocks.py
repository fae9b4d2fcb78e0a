"""Deadlines, reminders and claims."""

from bot.app.matches import clocks
from bot.app.matches.clocks import Notice
from bot.app.matches.table import Table
from bot.presenter.cards import Card
from bot.presenter.matches.controls import claim_button
from bot.presenter.wording import Wording
from bot.rules.clock import Pace


def deadline_line(wording: Wording, table: Table, now: float) -> str:
    end, clock = clocks.deadline(table, now), table.timer.clock
    if end is None or clock is None:
        return ""
    if end <= now:
        return wording.say("clock.expired", other=table.sides[table.match.actor.other])
    if not clocks.may_run(table):
        return wording.say("clock.waiting", when=wording.when(clocks.abandoned_at(table)))
    if table.terms.clock == Pace.RELAXED:
        return wording.say("clock.deadline", when=wording.when(end))
    white, black = (f"{int(bank) // 60}:{int(bank) % 60:02}" for bank in clock.next_turn().bank)
    return wording.say("clock.live", when=wording.when(end), white=white, black=black)


def notice_card(wording: Wording, table: Table, notice: Notice, now: float) -> Card:
    late, other = table.actor, table.sides[table.match.actor.other]
    if notice is Notice.REMINDER:
        when = wording.when(clocks.deadline(table, now) or now)
        text = wording.say("clock.reminder", player=wording.mention(late), other=other, when=when)
        return Card(f"{text} {link(table)}", ping=late.user_ids)
    key = "clock.cancellable" if table.match.barely_begun else "clock.claimable"
    return Card(
        wording.say(key, player=wording.mention(late), other=wording.mention(other)),
        [[claim_button(wording, table)]],
        ping=late.user_ids + other.user_ids,
    )


def link(table: Table) -> str:
    place = f"https://discord.com/channels/{table.server.id}/{table.place.channel_id}"
    return f"{place}/{table.delivery.message_id}" if table.delivery.message_id else place
