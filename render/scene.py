"""What a board picture shows. All words arrive translated."""

from dataclasses import dataclass
from enum import StrEnum, auto

OFF = 0
BAR = 25


class Colour(StrEnum):
    WHITE = auto()
    BLACK = auto()


@dataclass(frozen=True, slots=True)
class Player:
    names: tuple[str, ...]
    """The first name that the font can draw is used."""
    colour: Colour
    checkers: tuple[int, ...]
    """26 counts from this player's own side: borne off, points 1 to 24, the bar."""
    pips: str
    score: str = ""


@dataclass(frozen=True, slots=True)
class Arrow:
    """One step of a checker, numbered from its owner's side."""

    colour: Colour
    start: int
    end: int
    hit: bool = False
    draft: bool = False
    """A step being considered or advised, as opposed to one that was played."""


@dataclass(frozen=True, slots=True)
class Die:
    value: int
    colour: Colour
    used: bool = False
    is_next: bool = False
    """Whether it is the one that a tap plays first."""


@dataclass(frozen=True, slots=True)
class Cube:
    value: int
    owner: Colour | None = None
    offered: bool = False
    """The cube lies on the felt, offered to `owner`."""


@dataclass(frozen=True, slots=True)
class Stake:
    """One player of a chouette. The box plays White, so a Black cube is an opponent's own."""

    names: tuple[str, ...]
    role: str
    cube: Cube | None = None
    """The box has no cube."""
    holder: str = ""
    """A word or two on where the cube is."""
    points: str = ""
    """The points take the cube's place once the stake is settled."""
    leads: bool = False
    """Whether this player moves a side's checkers."""
    sentence: str = ""
    """An opponent's stake in words, for where there is no picture."""


@dataclass(frozen=True, slots=True)
class Scene:
    bottom: Player
    """The points carry this player's numbers."""
    top: Player
    dice: tuple[Die, ...] = ()
    """There are no dice, two, or four for doubles."""
    cube: Cube | None = None
    arrows: tuple[Arrow, ...] = ()
    arrows_ahead: bool = False
    """The checkers stand as before the arrows, and the drafts are an alternative to the rest."""
    home: str = ""
    """The word that marks the bottom player's home board."""
    note: str = ""
    """A few words on the terms, such as the match length."""
    banner: str = ""
    """An announcement across the felt, such as the result."""
    stakes: tuple[Stake, ...] = ()
    """A chouette's box, and then its opponents in order."""
    theme: str = "club"
    home_left: bool = False
