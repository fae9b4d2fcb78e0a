"""The buttons that ask for a hint, a review or an analysis."""

from bot.app.matches.table import BoardRef
from bot.presenter.taps import Tap


class Hint(Tap, verb="hint"):
    ref: BoardRef


class Review(Tap, verb="review"):
    ref: BoardRef


class ReviewPage(Tap, verb="error"):
    review_id: int
    page: int


class Analyse(Tap, verb="analyse"):
    """A GNU Backgammon ID cannot say that a game has no cube, so that goes beside it."""

    position_id: str
    match_id: str
    has_cube: bool
