"""Buttons on a position that has been analysed. Each holds the position as `Analyse` does."""

from bot.presenter.taps import Tap


class Deeper(Tap, verb="deeper"):
    position_id: str
    match_id: str
    has_cube: bool


class Share(Tap, verb="share"):
    position_id: str
    match_id: str
    has_cube: bool
