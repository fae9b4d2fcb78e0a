"""The private question before a tap that cannot be taken back."""

from bot.app.tables import Table
from bot.presenter.cards import Button, Card, Tone, Verb, lines, tap
from bot.presenter.voice import Voice
from bot.rules.match import Level, Seat

EVERYWHERE = "everywhere"


def confirm_double(voice: Voice, table: Table, seat: Seat) -> Card:
    stake = table.match.cube.value
    text = voice.say("confirm.double", other=table.players[seat.other], n=stake, value=2 * stake)
    label = voice.say("button.double", value=2 * stake)
    return _asking(
        voice, text, Button(label, tap(Verb.DOUBLE, *table.ref), Tone.RISK), ref=table.ref
    )


def confirm_pass(voice: Voice, table: Table, seat: Seat) -> Card:
    stake = table.match.cube.value
    text = voice.say("confirm.pass", other=table.players[seat.other], n=stake)
    label = voice.say("button.pass", n=stake)
    return _asking(voice, text, Button(label, tap(Verb.PASS, *table.ref), Tone.RISK), ref=table.ref)


def confirm_resign(voice: Voice, table: Table, seat: Seat) -> Card:
    match, other = table.match, table.players[seat.other]
    most = match.most_at_stake(seat)
    offers = [
        Button(
            voice.say("button.resign", level=level, n=level * match.cube.value),
            tap(Verb.RESIGN, *table.ref, int(level)),
            Tone.RISK,
        )
        for level in Level
        if match.declined[seat] < level <= most
    ]
    text = lines(
        voice.say("confirm.resign", other=other, level=most, n=most * match.cube.value),
        voice.say("confirm.resign_less", other=other) if len(offers) > 1 else "",
    )
    return _asking(voice, text, *offers, ref=table.ref)


def confirm_season(voice: Voice, current: int) -> Card:
    text = voice.say("confirm.season", old=current, season=current + 1)
    label = voice.say("button.season", season=current + 1)
    return _asking(voice, text, Button(label, tap(Verb.SEASON, current + 1), Tone.RISK))


def confirm_forget(voice: Voice, open_matches: int, known_elsewhere: bool) -> Card:
    text = lines(
        voice.say("confirm.forget"),
        voice.say("confirm.forget_matches", n=open_matches) if open_matches else "",
        voice.say("confirm.forget_elsewhere") if known_elsewhere else "",
    )
    answers = [Button(voice.say("button.forget"), tap(Verb.FORGET, "here"), Tone.RISK)]
    if known_elsewhere:
        label = voice.say("button.forget_everywhere")
        answers.append(Button(label, tap(Verb.FORGET, EVERYWHERE), Tone.RISK))
    return _asking(voice, text, *answers)


def _asking(voice: Voice, text: str, *answers: Button, ref: tuple[int, ...] = ()) -> Card:
    return Card(text, [[*answers, Button(voice.say("button.cancel"), tap(Verb.CANCEL, *ref))]])
