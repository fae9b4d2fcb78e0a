"""A server's puzzle days, each of which begins at the same local time."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.app.core import club
from data.storage.database import Reader
from data.study import puzzles

DAY = timedelta(days=1)
MOST_AHEAD = 2 * DAY
"""A change of zone and posting time can date a puzzle this far ahead. More is a wrong clock's."""


class Days(NamedTuple):
    zone: ZoneInfo
    begin: time

    def start_of(self, day: date) -> float:
        """Returns when a day begins.

        A time that a clock change skips comes later by the change, and one that it repeats is taken
        the first time.
        """
        return datetime.combine(day, self.begin, self.zone).timestamp()

    def end_of(self, day: date) -> float:
        return self.start_of(day + DAY)

    def end_of_puzzle(self, day: date, now: float) -> float:
        """A puzzle ends with its day, or with today if its day is far in the future."""
        today = self.at(now)
        return self.end_of(day if day - today <= MOST_AHEAD else today)

    def at(self, moment: float) -> date:
        day = datetime.fromtimestamp(moment, self.zone).date()
        while self.start_of(day) > moment:
            day -= DAY
        return day


async def of_server(db: Reader, server_id: int) -> Days:
    minute = (await puzzles.schedule(db, server_id)).minute
    return Days((await club.read(db, server_id)).zone, time(*divmod(minute, 60)))
