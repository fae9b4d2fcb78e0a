"""The buttons of settings and a server's data."""

from bot.presenter.taps import Tap


class Choose(Tap, verb="set"):
    setting: str
    choice: str


class StartSeason(Tap, verb="season"):
    season: int


class Forget(Tap, verb="forget"):
    where: str
