"""The private question before a move that cannot be taken back."""

from bot.app.matches.table import Table
from bot.presenter import taps
from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.questions import question
from bot.presenter.wording import Wording
from bot.rules.match import Level, Seat


def confirm_double(wording: Wording, table: Table, seat: Seat) -> Card:
    stake = table.match.cube.value
    text = wording.say("confirm.double", other=table.sides[seat.other], n=stake, value=2 * stake)
    yes = Button(wording.say("button.double", value=2 * stake), taps.Double(table.ref), Tone.RISK)
    return question(wording, text, yes, ref=table.ref)


def confirm_pass(wording: Wording, table: Table, seat: Seat) -> Card:
    stake = table.match.cube.value
    text = wording.say("confirm.pass", other=table.sides[seat.other], n=stake)
    yes = Button(wording.say("button.pass", n=stake), taps.Pass(table.ref), Tone.RISK)
    return question(wording, text, yes, ref=table.ref)


def confirm_resign(wording: Wording, table: Table, seat: Seat) -> Card:
    match, other = table.match, table.sides[seat.other]
    most = match.most_at_stake(seat)
    offers = [
        Button(
            wording.say("button.resign", level=level, n=level * match.cube.value),
            taps.Resign(table.ref, level),
            Tone.RISK,
        )
        for level in Level
        if match.declined[seat] < level <= most
    ]
    text = lines(
        wording.say("confirm.resign", other=other, level=most, n=most * match.cube.value),
        wording.say("confirm.resign_less", other=other) if len(offers) > 1 else "",
    )
    return question(wording, text, *offers, ref=table.ref)
