"""The private question before a move that cannot be taken back."""

from dataclasses import replace

from bot.app.core.parties import Party
from bot.app.matches.table import Table
from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.matches import taps
from bot.presenter.navigation import question
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import score_for
from bot.rules.match import Level, Match, Phase, Seat


def confirm_double(wording: Wording, table: Table, seat: Seat) -> Card:
    stake = table.match.cube.value
    text = wording.say("confirm.double", other=table.sides[seat.other], n=stake, value=2 * stake)
    if replace(table.match, phase=Phase.DOUBLED).may_beaver:
        text += " " + wording.say("confirm.may_be_beavered", value=4 * stake)
    yes = Button(wording.say("button.double", value=2 * stake), taps.Double(table.ref), Tone.RISK)
    return question(wording, text, yes, ref=table.ref)


def confirm_pass(wording: Wording, table: Table, seat: Seat) -> Card:
    stake = table.match.cube.value
    text = wording.say("confirm.pass", other=table.sides[seat.other], n=stake)
    yes = Button(wording.say("button.pass", n=stake), taps.Pass(table.ref), Tone.RISK)
    return question(wording, text, yes, ref=table.ref)


def confirm_beaver(wording: Wording, table: Table, seat: Seat) -> Card:
    value = 4 * table.match.cube.value
    text = wording.say("confirm.beaver", other=table.sides[seat.other], value=value)
    yes = Button(wording.say("button.beaver", value=value), taps.Beaver(table.ref), Tone.RISK)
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
    if match.session:
        cost, leave = _leaving_session(wording, table, seat)
        costs.append(cost)
        offers.append(leave)
    text = lines(wording.say("confirm.resign"), *(f"- {cost}" for cost in costs))
    return question(wording, text, *offers, ref=table.ref)


def confirm_resign_match(wording: Wording, table: Table, seat: Seat) -> Card:
    match, other = table.match, table.sides[seat.other]
    if match.session:
        cost, leave = _leaving_session(wording, table, seat)
        return question(wording, cost, leave, ref=table.ref)
    if match.length:
        cost = wording.say("confirm.resign_match", other=other, n=match.length)
    else:
        cost = _cost(wording, match, seat, match.most_at_stake(seat), other)
    text = lines(wording.say("confirm.whole_match"), f"- {cost}", wording.say("confirm.or_less"))
    yes = Button(wording.say("button.resign_match"), taps.ResignMatch(table.ref), Tone.RISK)
    return question(wording, text, yes, ref=table.ref)


def _leaving_session(wording: Wording, table: Table, seat: Seat) -> tuple[str, Button]:
    """Returns what it costs to end a session now, and the button that does so."""
    match = table.match
    if table.is_between_games:
        end = Button(wording.say("button.end"), taps.EndSession(table.ref), Tone.RISK)
        return wording.say("confirm.end_session", score=score_for(match, seat)), end
    points = match.most_at_stake(seat) * match.cube.value
    cost = wording.say("confirm.resign_session", other=table.sides[seat.other], n=points)
    label = wording.say("button.resign_session")
    return cost, Button(label, taps.ResignMatch(table.ref), Tone.RISK)


def _loses_match(match: Match, seat: Seat, level: Level) -> bool:
    return 0 < match.length <= match.score[seat.other] + level * match.cube.value


def _cost(wording: Wording, match: Match, seat: Seat, level: Level, other: Party) -> str:
    points, is_final = level * match.cube.value, level is match.most_at_stake(seat)
    key = "confirm.resign_final" if is_final else "confirm.resign_offer"
    told = wording.say(key, level=level, other=other, n=points)
    if _loses_match(match, seat, level):
        return f"{told} {wording.say('confirm.loses_match')}"
    if match.length or match.session:
        score = f"{match.score[seat]}–{match.score[seat.other] + points}"
        key = "confirm.session_goes_on" if match.session else "confirm.match_goes_on"
        return f"{told} {wording.say(key, score=score)}"
    return told


QUESTIONS = {
    "double": confirm_double,
    "pass": confirm_pass,
    "beaver": confirm_beaver,
    "resign": confirm_resign,
    "resign_match": confirm_resign_match,
}
