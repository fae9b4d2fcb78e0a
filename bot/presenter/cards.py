"""One message, described without reference to any front end."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.app.matches.archive import File
from bot.presenter.taps import Tap
from render.chart import Chart
from render.scene import Scene

TEXT_LIMIT = 2000
ALT_LIMIT = 1024
ROW_LIMIT = 5
MENU_LIMIT = 25


class Tone(Enum):
    PLAIN = auto()
    MAIN = auto()
    GO = auto()
    RISK = auto()


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    tap: Tap
    tone: Tone = Tone.PLAIN
    enabled: bool = True
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """Each option acts as the button that it is. `name` only tells a message's menus apart."""

    name: str
    prompt: str
    options: Sequence[Button]


Row = Sequence[Button] | Menu


@dataclass(frozen=True, slots=True)
class Card:
    text: str
    rows: Sequence[Row] = ()
    picture: Scene | Chart | None = None
    alt: str = ""
    files: Sequence[File] = ()
    ping: Sequence[int] = ()
    """The only user IDs that the text may notify."""


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[at : at + ROW_LIMIT] for at in range(0, len(buttons), ROW_LIMIT)]


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def latest(history: Sequence[str], room: int = TEXT_LIMIT) -> str:
    """As many of the last lines as fit."""
    text = "\n".join(history)
    while _length(text) > room and history:
        history = history[1:]
        text = "\n".join(["…", *history])
    return text


def room_beside(*parts: str) -> int:
    return TEXT_LIMIT - sum(_length(part) + 1 for part in parts)


def _length(text: str) -> int:
    """The stricter way to count: an emoji is two UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2
