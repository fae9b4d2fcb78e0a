"""The buttons of the leaderboard and a history."""

from bot.app.ranking.leaderboard import Measure
from bot.presenter.taps import Tap


class LeaderboardPage(Tap, verb="leaderboard"):
    page: int
    measure: Measure
    month: str
    season: int


class HistoryPage(Tap, verb="history"):
    page: int
    player_id: int


class Download(Tap, verb="record"):
    match_id: int
