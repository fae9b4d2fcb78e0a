"""The buttons that many cards share: turning pages, and answering a question."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.app.core.paging import nearest_page
from bot.app.matches.table import BoardRef
from bot.presenter.cards import Button, Card, Row, Tone
from bot.presenter.taps import Cancel, Tap
from bot.presenter.wording import Wording

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    number: int
    pages: int


def page_of(items: Sequence[T], wanted: int, size: int) -> Page[T]:
    """Returns the page of a list that is nearest to the one wanted, counting from 1."""
    number, pages = nearest_page(wanted, len(items), size)
    return Page(items[(number - 1) * size : number * size], number, pages)


def page_buttons(wording: Wording, page: int, pages: int, to: Callable[[int], Tap]) -> list[Button]:
    return [
        Button(wording.say("button.previous"), to(page - 1), enabled=page > 1),
        Button(wording.say("button.next"), to(page + 1), enabled=page < pages),
    ]


def question(wording: Wording, text: str, *answers: Button, ref: BoardRef | None = None) -> Card:
    return Card(text, [[*answers, Button(wording.say("button.cancel"), Cancel(ref))]])


def page_rows(
    wording: Wording,
    page: int,
    pages: int,
    to: Callable[[int], Tap],
    above: Sequence[Row] = (),
    beside: Sequence[Button] = (),
) -> list[Row]:
    """Returns all the rows of a paged card. With only one page, there is nothing to turn it.

    Previous and Next are both always there, and begin the last row. A chat keeps the foot of a
    message still, so they stay under the thumb whatever grows or goes above them.
    """
    last = [*(page_buttons(wording, page, pages, to) if pages > 1 else []), *beside]
    return [*above, last] if last else [*above]


def page_number(wording: Wording, page: int, pages: int) -> str:
    """Says which page this is, unless it is the only one."""
    return wording.say("page.number", page=page, pages=pages) if pages > 1 else ""


def labelled(wording: Wording, key: str, tap: Tap, tone: Tone = Tone.PLAIN) -> Button:
    """Returns a button whose label is the message with this key."""
    return Button(wording.say(key), tap, tone)
