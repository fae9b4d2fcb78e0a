"""The analysis of one decision, and the properties in which GNU Backgammon keeps it."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.records.sgf.syntax import letters_of
from bot.rules.match import Seat
from bot.rules.position import Step

# GNU Backgammon's own thresholds for very bad, bad and doubtful, and each one's mark: on the
# node's own action, and on the double that was not made before a play.
_MARKS = [(0.12, "BM[2]", "BC[2]"), (0.06, "BM[1]", "BC[1]"), (0.03, "DO[]", "DC[]")]


class About(Enum):
    PLAY = auto()
    CUBE = auto()
    """Doubling or not, or the answer to a double."""


@dataclass(frozen=True, slots=True)
class Figures:
    """The engine's figures for one alternative, for the player on turn."""

    value: float
    """Its equity; but for the cube in a match, the chance of winning the match."""
    win: float
    gammon: float
    backgammon: float
    lose_gammon: float
    lose_backgammon: float
    plies: int
    """The depth of the search, as GNU Backgammon counts it."""
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Note:
    game: int
    turns_played: int
    seat: Seat
    about: About
    loss: float
    comment: str
    figures: tuple[Figures, ...] = ()
    """The best play and the one made; or no double, and double and take."""


def analysis(note: Note) -> str:
    if not note.figures:
        return ""
    if note.about is About.CUBE:
        outcomes = (f"{_chances(f)} {_cubeless(f):.6f} {f.value:.6f}" for f in note.figures)
        return f"DA[E ver 3 {note.figures[0].plies}C 1 0.000000 1 {' '.join(outcomes)}]"
    plays = (
        f"[{letters_of(note.seat, f.steps)} E ver 3 {_chances(f)} {f.value:.6f} "
        f"{f.plies}C 0 1 0.000000 1]"
        for f in note.figures
    )
    # The first value says which of the plays was made.
    return f"A[{len(note.figures) - 1}]{''.join(plays)}"


def mark(note: Note, node: About) -> str:
    """Returns an error's mark. It needs figures, or GNU Backgammon crashes on the marked play."""
    for threshold, own, missed_double in _MARKS:
        if note.figures and note.loss >= threshold:
            return own if note.about is node else missed_double
    return ""


def _chances(figures: Figures) -> str:
    wins = figures.win, figures.gammon, figures.backgammon
    chances = *wins, figures.lose_gammon, figures.lose_backgammon
    return " ".join(f"{chance:.6f}" for chance in chances)


def _cubeless(figures: Figures) -> float:
    backgammons = figures.backgammon - figures.lose_backgammon
    return 2 * figures.win - 1 + figures.gammon - figures.lose_gammon + backgammons
