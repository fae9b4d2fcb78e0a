"""`/holiday`: what a person is told of their own holiday, and what their opponents see of it."""

from bot.app.admin.holidays import DAYS_A_YEAR, Balance, TooLong
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.table import Table
from bot.presenter.cards import Button, Card, lines
from bot.presenter.matches import heights
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.rules.clock import LIVE_PACES
from bot.rules.match import Seat


class EndHoliday(Tap, verb="end_holiday"):
    pass


def holiday_card(wording: Wording, found: Balance | TooLong, ended: bool = False) -> Card:
    left = wording.say("holiday.left", n=found.days_left, total=DAYS_A_YEAR, year=str(found.year))
    if isinstance(found, TooLong):
        return Card(lines(wording.say("holiday.too_long"), left))
    if found.until is None:
        return Card(lines(wording.say("holiday.ended" if ended else "holiday.how"), left))
    told = wording.say("holiday.under_way", when=wording.moment(found.until))
    return Card(lines(told, left), [[Button(wording.say("button.end_holiday"), EndHoliday())]])


def challengers_holiday(wording: Wording, challenge: Challenge) -> str:
    """Warns whoever might accept that the challenger's clock would not run, if that is so."""
    if not challenge.holiday_until:
        return ""
    when = wording.when(challenge.holiday_until, "f")
    return wording.say("hold.holiday", player=challenge.challenger, when=when)


def hold_text(wording: Wording, table: Table, seat: Seat, now: float) -> str:
    """Says why this side's slow clock is held and until when, or nothing if it is not."""
    hold = table.timer.holds[seat]
    if hold.until <= now or table.terms.clock in LIVE_PACES or table.match.over:
        return ""
    if hold.is_holiday(now):
        key, until = "hold.holiday", hold.holiday_until
    elif hold.is_pause:
        return wording.say("hold.paused")
    else:
        key, until = "hold.extended", hold.until
    player = heights.with_short_name(table.sides[seat])
    return wording.say(key, player=player, when=wording.when(until, "f"))


def holds_text(wording: Wording, table: Table, now: float) -> str:
    """Tells of the mover's hold, or else of their opponent's, since a board has one line for it."""
    actor = table.match.actor
    return hold_text(wording, table, actor, now) or hold_text(wording, table, actor.other, now)
