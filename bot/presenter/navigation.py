"""The buttons that many cards share: turning pages, and answering a question."""

from collections.abc import Callable

from bot.app.matches.table import BoardRef
from bot.presenter.cards import Button, Card
from bot.presenter.taps import Cancel, Tap
from bot.presenter.wording import Wording


def page_buttons(wording: Wording, page: int, pages: int, to: Callable[[int], Tap]) -> list[Button]:
    return [
        Button(wording.say("button.previous"), to(page - 1), enabled=page > 1),
        Button(wording.say("button.next"), to(page + 1), enabled=page < pages),
    ]


def question(wording: Wording, text: str, *answers: Button, ref: BoardRef | None = None) -> Card:
    return Card(text, [[*answers, Button(wording.say("button.cancel"), Cancel(ref))]])
