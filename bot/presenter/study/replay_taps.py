"""The buttons that open a replay and step through it."""

from bot.presenter.taps import Tap


class ReplayMatch(Tap, verb="replay"):
    match_id: int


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
