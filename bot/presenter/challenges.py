"""The message that shows a challenge, at each stage of its life."""

from bot.app.challenges import Challenge
from bot.app.tables import Status
from bot.app.terms import Terms
from bot.presenter.cards import Button, Card, Tone, Verb, lines, tap
from bot.presenter.voice import Voice
from bot.rules.clock import BANK_SECONDS_A_POINT, Pace


def challenge_card(voice: Voice, challenge: Challenge) -> Card:
    challenger, opponent, status = challenge.challenger, challenge.opponent, challenge.row.status
    if status in (Status.DECLINED, Status.WITHDRAWN, Status.LAPSED):
        return Card(voice.say(f"challenge.{status}", challenger=challenger, opponent=opponent))
    terms = terms_text(voice, challenge.terms)
    dice = voice.say("challenge.dice", commitment=challenge.commitment)
    if status != Status.OFFERED or (opponent and opponent.computer):
        heading = voice.say("challenge.accepted", challenger=challenger, opponent=opponent)
        return Card(lines(heading, terms, dice))

    buttons = [Button(voice.say("button.accept"), tap(Verb.ACCEPT, challenge.id), Tone.GO)]
    if opponent:
        invited = voice.mention(opponent)
        heading = voice.say("challenge.direct", challenger=challenger, opponent=invited)
        buttons.append(Button(voice.say("button.decline"), tap(Verb.DECLINE, challenge.id)))
    else:
        heading = voice.say("challenge.open", challenger=challenger)
    buttons.append(Button(voice.say("button.withdraw"), tap(Verb.WITHDRAW, challenge.id)))
    lapse = voice.say("challenge.lapses", when=voice.when(challenge.lapses_at))
    ping = [opponent.user_id] if opponent and opponent.user_id else []
    return Card(lines(heading, terms, lapse, dice), [buttons], ping=ping)


def terms_text(voice: Voice, terms: Terms) -> str:
    parts = [
        length_text(voice, terms.length),
        voice.say("terms.cube" if terms.cube else "terms.no_cube"),
        voice.say(f"stake.{terms.stake}"),
    ]
    if terms.clock is not Pace.NONE:
        minutes = BANK_SECONDS_A_POINT * max(terms.length, 1) // 60
        parts.append(voice.say(f"terms.{terms.clock}", minutes=minutes))
    return " · ".join(parts)


def length_text(voice: Voice, length: int) -> str:
    return voice.say("terms.match", n=length) if length else voice.say("terms.single")
