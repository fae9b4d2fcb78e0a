"""The message that shows a challenge, at each stage of its life."""

from bot.app.matches.challenges import Challenge
from bot.app.matches.table import Status
from bot.app.matches.terms import Stake, Terms
from bot.app.parties import Computer
from bot.presenter import taps
from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.choices import CLOCKS
from bot.rules.clock import BANK_SECONDS_A_POINT, Pace

CLOSED = Family("challenge.", [Status.DECLINED, Status.WITHDRAWN, Status.LAPSED])
STAKE = Family("stake.", Stake)
CLOCK = Family("terms.", CLOCKS)


def challenge_card(challenge: Challenge) -> Card:
    wording = Wording(challenge.place.server.language)
    challenger, opponent, status = challenge.challenger, challenge.opponent, challenge.status
    if status in CLOSED:
        return Card(wording.say(CLOSED[status], challenger=challenger, opponent=opponent))
    terms = terms_text(wording, challenge.terms)
    dice = wording.say("challenge.dice", commitment=challenge.seed.commitment)
    if status != Status.OFFERED or isinstance(opponent, Computer):
        heading = wording.say("challenge.accepted", challenger=challenger, opponent=opponent)
        return Card(lines(heading, terms, dice))

    buttons = [Button(wording.say("button.accept"), taps.Accept(challenge.id), Tone.GO)]
    if opponent:
        invited = wording.mention(opponent)
        heading = wording.say("challenge.direct", challenger=challenger, opponent=invited)
        buttons.append(Button(wording.say("button.decline"), taps.Decline(challenge.id)))
    else:
        heading = wording.say("challenge.open", challenger=challenger)
    buttons.append(Button(wording.say("button.withdraw"), taps.Withdraw(challenge.id)))
    lapse = wording.say("challenge.lapses", when=wording.when(challenge.lapses_at))
    ping = opponent.user_ids if opponent else ()
    return Card(lines(heading, terms, lapse, dice), [buttons], ping=ping)


def terms_text(wording: Wording, terms: Terms) -> str:
    parts = [
        length_text(wording, terms.length),
        wording.say("terms.cube" if terms.cube else "terms.no_cube"),
        wording.say(STAKE[terms.stake]),
    ]
    if terms.clock is not Pace.NONE:
        minutes = BANK_SECONDS_A_POINT * max(terms.length, 1) // 60
        parts.append(wording.say(CLOCK[terms.clock], minutes=minutes))
    return " · ".join(parts)


def length_text(wording: Wording, length: int) -> str:
    return wording.say("terms.match", n=length) if length else wording.say("terms.single")
