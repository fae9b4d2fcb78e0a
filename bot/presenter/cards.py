"""One message, described without reference to any front end."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from bot.app.matches.delivery.update import File
from bot.presenter.taps import Tap
from render.pictures import Picture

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
    does: str = ""
    """The step that a pad's key would make, which a board in text spells out."""


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu whose options act as buttons. `name` only tells a message's menus apart."""

    name: str
    prompt: str
    options: Sequence[Button]


@dataclass(frozen=True, slots=True)
class LinkButton:
    """A button that opens an address. That may hold a secret, so it is kept out of any log."""

    label: str
    url: str = field(repr=False)


Row = Sequence[Button] | Menu


class Accent(IntEnum):
    """The colour down a panel's edge."""

    TURN = 0xE8BC60
    DECISION = 0xE8743C
    """Something is at stake beyond a move: a double, a resignation or the clock."""
    INVITATION = 0x5890F0
    RESULT = 0x38A868
    QUIET = 0x808488


@dataclass(frozen=True, slots=True)
class Panel:
    """A block with a coloured edge, below a card's text and picture. On Discord it is an embed.

    A mention in it pings nobody and may show as a number, so it names people instead.
    """

    accent: Accent
    text: str
    heading: str = ""

    def __str__(self) -> str:
        return lines(self.heading and f"### {self.heading}", self.text)


@dataclass(frozen=True, slots=True)
class Card:
    text: str
    rows: Sequence[Row] = ()
    picture: Picture | None = None
    alt: str = ""
    files: Sequence[File] = ()
    ping: Sequence[int] = ()
    """The only user IDs that the text may notify."""
    panel: Panel | None = None
    for_a_crowd: bool = False
    """Hundreds like it may be asked for at once."""
    own_link: LinkButton | None = None
    """It is for one reader alone, so a message that others can see goes without it."""
    silent: bool = False
    """Its mentions add people to a thread, but send them no notification."""

    @property
    def all_text(self) -> str:
        """The text and the panel as one, for where there is no panel. It must fit in TEXT_LIMIT."""
        return lines(self.text, str(self.panel or ""))


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[at : at + ROW_LIMIT] for at in range(0, len(buttons), ROW_LIMIT)]


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def small(line: str) -> str:
    """Returns the line in small print."""
    return f"-# {line}"


def latest(history: Sequence[str], room: int = TEXT_LIMIT) -> str:
    """Joins as many of the last lines as fit in `room`."""
    text = "\n".join(history)
    while _length(text) > room and history:
        history = history[1:]
        text = "\n".join(["…", *history])
    return text


def alt_text(told: Sequence[str]) -> str:
    """Joins as many of the first lines as fit in a picture's description."""
    text = "; ".join(told)
    while _length(text) > ALT_LIMIT:
        told = told[:-1]
        text = "; ".join([*told, "…"])
    return text


def room_beside(*parts: str) -> int:
    return TEXT_LIMIT - sum(_length(part) + 1 for part in parts)


def _length(text: str) -> int:
    """Counts characters the stricter way, in which an emoji is two UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2
