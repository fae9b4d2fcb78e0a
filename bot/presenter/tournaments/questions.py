"""The private question before something in an event that cannot be undone."""

from bot.app.tournaments.organising.organiser import Asked, Confirmation
from bot.app.tournaments.organising.rulings import Ruling
from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.navigation import question
from bot.presenter.taps import Cancel, Tap
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.event_cards import MOST_WINNERS
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import escape

ASK = Family("ask.", [*(each for each in Asked if each is not Asked.RULE), *Ruling])


def organisers_question(wording: Wording, asking: Confirmation, yes: Tap) -> Card:
    tournament, players = asking.tournament, asking.players
    keys = [ASK[yes.ruling]] if isinstance(yes, taps.Rule) else []
    keys += [ASK[asking.asked]] if asking.asked in ASK else []
    told = [
        wording.say(
            key,
            event=f"**{escape(tournament.name)}**",
            first=next(iter(players), None),
            second=players[-1] if players else None,
            when=wording.moment(tournament.starts_at or 0),
        )
        for key in keys
    ]
    if asking.asked is Asked.END and players:
        names = [wording.name(each) for each in players[:MOST_WINNERS]]
        if more := len(players) - len(names):
            names.append(wording.say("podium.others", n=more))
        told.append(wording.say("ask.title_to", players=names))
    if asking.matches_lost:
        told.append(wording.say("ask.matches_lost", n=asking.matches_lost))
    if asking.asked is Asked.CANCEL_WHICH:
        once = Button(wording.say("button.only_this"), taps.CancelOnce(tournament.id), Tone.RISK)
        every = Button(wording.say("button.also_to_come"), yes, Tone.RISK)
        keep = Button(wording.say("button.keep_event"), Cancel())
        return Card(lines(*told), [[once, every, keep]])
    return question(wording, lines(*told), Button(wording.say("button.confirm"), yes, Tone.RISK))


def leaving_question(wording: Wording, tournament_id: int) -> Card:
    yes = Button(wording.say("button.leave"), taps.Leave(tournament_id, sure=True), Tone.RISK)
    return question(wording, wording.say("ask.leave"), yes)
