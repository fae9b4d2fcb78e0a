"""The buttons that ask for a hint, a review or an analysis."""

from enum import IntEnum

from bot.app.study.error_lists import Kind, Whose
from bot.engine.opponent import Strength
from bot.presenter.taps import Tap


class ReviewPage(Tap, verb="error"):
    review_id: int
    page: int


class CubeRule(IntEnum):
    """A GNU Backgammon ID cannot say this, so it goes beside the ID in a button."""

    NONE = 0
    PLAIN = 1
    BEAVERS = 2


class Analyse(Tap, verb="analyse"):
    position_id: str
    match_id: str
    cube: CubeRule


class ReplayReview(Tap, verb="replay_review"):
    review_id: int
    game: int
    turn: int


class ReplayAt(Tap, verb="replay_at"):
    is_upload: bool
    source_id: int
    at: int
    button: str
    """Two buttons may lead to the same moment, and their IDs must differ."""


class ShareGame(Tap, verb="share_game"):
    is_upload: bool
    source_id: int
    game: int


class ErrorIds(Tap, verb="error_ids"):
    review_id: int
    page: int
    """The error's number among all the errors, whatever filter is on."""


class SelectedError(Tap, verb="errors"):
    review_id: int
    whose: Whose
    kind: Kind
    page: int


class Redo(Tap, verb="redo"):
    match_id: int


class PrGraph(Tap, verb="pr_graph"):
    player_id: int


class Deeper(Tap, verb="deeper"):
    position_id: str
    match_id: str
    cube: CubeRule


class Share(Tap, verb="share"):
    position_id: str
    match_id: str
    cube: CubeRule


class PlayFrom(Tap, verb="play_from"):
    position_id: str
    match_id: str
    cube: CubeRule


class StartFrom(Tap, verb="start_from"):
    """It answers the question that `PlayFrom` may ask."""

    position_id: str
    match_id: str
    cube: CubeRule
    level: Strength
    instead_of: int
    """The practice game that the player was told would be cancelled, or 0."""


PositionTap = Analyse | Deeper | Share | PlayFrom | StartFrom
