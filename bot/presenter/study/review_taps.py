"""Buttons on a review and about reviews, beyond the one that turns to any of its errors."""

from bot.app.study.error_lists import Kind, Whose
from bot.presenter.taps import Tap


class ErrorIds(Tap, verb="error_ids"):
    review_id: int
    page: int
    """Among all the errors."""


class SelectedError(Tap, verb="errors"):
    review_id: int
    whose: Whose
    kind: Kind
    page: int


class Redo(Tap, verb="redo"):
    match_id: int


class PrGraph(Tap, verb="pr_graph"):
    player_id: int
