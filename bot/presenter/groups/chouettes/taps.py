"""The buttons of a chouette. A `ref` holds the game's step in place of a sequence number."""

from bot.app.matches.table import BoardRef
from bot.presenter.taps import Moves, Tap


class JoinChouette(Tap, verb="chouette_join"):
    group_id: int


class LeaveChouette(Tap, verb="chouette_leave"):
    group_id: int


class StartChouette(Tap, verb="chouette_start"):
    group_id: int


class Agree(Tap, verb="chouette_next"):
    match_id: int
    to_end: bool


class ScoreSheet(Tap, verb="chouette_sheet"):
    group_id: int


class DraftPlay(Tap, verb="chouette_step"):
    ref: BoardRef
    moves: Moves


class Decide(Tap, verb="chouette_do"):
    ref: BoardRef
    choice: str
    """One of `bot.groups.choices`."""
    only: int = 0
    """The opponents that the box means, as a bit for each stake. 0 is all."""


class Ask(Tap, verb="chouette_ask"):
    """Opens the question before a double, a pass or a resignation."""

    ref: BoardRef
    choice: str
    only: int = 0


class SetFollowing(Tap, verb="chouette_follow"):
    match_id: int
    follows: bool


class SetDoubling(Tap, verb="chouette_wish"):
    match_id: int
    will_double: bool
