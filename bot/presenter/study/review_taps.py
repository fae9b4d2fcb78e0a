"""Buttons on a review, beyond those that turn its pages."""

from bot.presenter.taps import Tap


class ErrorIds(Tap, verb="error_ids"):
    review_id: int
    page: int
