"""`/help`: where to begin, and the list of commands."""

from bot.presenter.cards import Accent, Button, Card, Panel, Row, Tone
from bot.presenter.learning import taps
from bot.presenter.learning.exercises import Lesson
from bot.presenter.taps import OpenChallenge, StartPractice
from bot.presenter.wording import Wording


def help_card(wording: Wording) -> Card:
    more = Button(wording.say("button.commands"), taps.ListCommands())
    panel = Panel(Accent.INVITATION, wording.say("help.welcome"), wording.say("help.heading"))
    return Card("", [_ways_in(wording), [more]], panel=panel)


def commands_card(wording: Wording) -> Card:
    return Card("", [_ways_in(wording)], panel=Panel(Accent.QUIET, wording.say("help.text")))


def _ways_in(wording: Wording) -> Row:
    return [
        Button(wording.say("button.help_learn"), taps.OpenLesson(Lesson.MOVE), Tone.GO),
        Button(wording.say("button.help_practise"), StartPractice(), Tone.MAIN),
        Button(wording.say("button.help_challenge"), OpenChallenge(), Tone.MAIN),
    ]
