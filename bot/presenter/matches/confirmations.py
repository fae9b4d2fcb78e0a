"""The private question before a move that cannot be taken back."""

from bot.app.core.parties import Party
from bot.app.matches.table import Table
from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.matches import taps
from bot.presenter.navigation import question
from bot.presenter.wording import Wording
from bot.rules.match import Level, Match, Seat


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
    levels = [level for level in Level if match.declined[seat] < level <= most]
    offers = [
        Button(
            wording.say("button.resign", level=level, n=level * match.cube.value),
            taps.Resign(table.ref, level),
            Tone.RISK,
        )
        for level in levels
    ]
    costs = [_cost(wording, match, seat, level, other) for level in levels]
    if match.length and not _loses_match(match, seat, most):
        costs.append(wording.say("confirm.resign_match", other=other, n=match.length))
        label = wording.say("button.resign_match")
        offers.append(Button(label, taps.ResignMatch(table.ref), Tone.RISK))
    text = lines(wording.say("confirm.resign"), *(f"- {cost}" for cost in costs))
    return question(wording, text, *offers, ref=table.ref)


def confirm_resign_match(wording: Wording, table: Table, seat: Seat) -> Card:
    match, other = table.match, table.sides[seat.other]
    if match.length:
        cost = wording.say("confirm.resign_match", other=other, n=match.length)
    else:
        cost = _cost(wording, match, seat, match.most_at_stake(seat), other)
    text = lines(wording.say("confirm.whole_match"), f"- {cost}", wording.say("confirm.or_less"))
    yes = Button(wording.say("button.resign_match"), taps.ResignMatch(table.ref), Tone.RISK)
    return question(wording, text, yes, ref=table.ref)


def _loses_match(match: Match, seat: Seat, level: Level) -> bool:
    return 0 < match.length <= match.score[seat.other] + level * match.cube.value


def _cost(wording: Wording, match: Match, seat: Seat, level: Level, other: Party) -> str:
    points, is_final = level * match.cube.value, level is match.most_at_stake(seat)
    key = "confirm.resign_final" if is_final else "confirm.resign_offer"
    told = wording.say(key, level=level, other=other, n=points)
    if _loses_match(match, seat, level):
        return f"{told} {wording.say('confirm.loses_match')}"
    if match.length:
        score = f"{match.score[seat]}–{match.score[seat.other] + points}"
        return f"{told} {wording.say('confirm.match_goes_on', score=score)}"
    return told


QUESTIONS = {
    "double": confirm_double,
    "pass": confirm_pass,
    "resign": confirm_resign,
    "resign_match": confirm_resign_match,
}
