"""A question with its answers, and a way out."""

from bot.app.matches.table import BoardRef
from bot.presenter.cards import Button, Card
from bot.presenter.matches import taps
from bot.presenter.wording import Wording


def question(wording: Wording, text: str, *answers: Button, ref: BoardRef | None = None) -> Card:
    return Card(text, [[*answers, Button(wording.say("button.cancel"), taps.Cancel(ref))]])
