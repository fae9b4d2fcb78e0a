"""Numbers, times and lengths of time, as they are written in messages."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_datetime

from bot.app.times.zones import zone_name
from bot.presenter.wording.sentences import Wording
from bot.rules.match import Match, Seat


def signed(value: float, places: int = 0) -> str:
    return f"{value:+.{places}f}".replace("-", "−")


def score_for(match: Match, seat: Seat) -> str:
    """Returns the score with this player's points first."""
    return f"{match.points(seat)}–{match.points(seat.other)}"


_BAR_LENGTH = 10
_UNITS = (
    ("duration.weeks", 7 * 86400),
    ("duration.days", 86400),
    ("duration.hours", 3600),
    ("duration.minutes", 60),
)


def exactly(wording: Wording, seconds: float) -> str:
    parts, left = [], max(int(seconds), 60)
    for key, size in _UNITS:
        count, left = divmod(left, size)
        parts += [wording.say(key, n=count)] if count else []
    return " ".join(parts)


def roughly(wording: Wording, seconds: float) -> str:
    step = next((size for _, size in _UNITS[:2] if seconds >= 2 * size), 15 * 60)
    return exactly(wording, max(round(seconds / step), 1) * step)


def local_time(wording: Wording, at: float, zone: ZoneInfo) -> str:
    """Writes a time in the server's zone, for where Discord cannot show the reader's own."""
    moment = datetime.fromtimestamp(at, zone)
    day = format_datetime(moment, "EEE d MMM y, HH:mm", locale=wording.language)
    return f"{day} ({zone_name(zone)})"


def progress_bar(done: float, total: int = 1) -> str:
    filled = int(_BAR_LENGTH * done // max(total, 1))
    return "▰" * filled + "▱" * (_BAR_LENGTH - filled)
