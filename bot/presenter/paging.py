"""Turning the pages of a list."""

from collections.abc import Callable

from bot.presenter.cards import Button
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording


def page_buttons(wording: Wording, page: int, pages: int, to: Callable[[int], Tap]) -> list[Button]:
    return [
        Button(wording.say("button.previous"), to(page - 1), enabled=page > 1),
        Button(wording.say("button.next"), to(page + 1), enabled=page < pages),
    ]
