"""A series: the events of one name in one calendar year, and the ranking that they add up to.

Everything here is read for a `Viewer`, so an event counts only for those who may see it.
"""

import asyncio
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.app.core import club
from bot.app.core.errors import Cause
from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures.fixture import fixture_from
from bot.app.tournaments.tournament import load
from bot.rules.errors import Refusal
from bot.tournaments.competition import Entrant
from bot.tournaments.series import Score, SeriesRow, ranking, scores
from data.club.sight import Viewer
from data.play import fixtures, tournaments
from data.storage.database import Reader


class SeriesEvent(NamedTuple):
    id: int
    name: str
    day: date
    """The day on which it began, in the server's zone."""


class Series(NamedTuple):
    name: str
    """This is as an organiser typed it, so it must be escaped before it is shown."""
    year: int
    events: Sequence[SeriesEvent]
    """Those that have finished, the earliest first."""


@dataclass(frozen=True, slots=True)
class Ranking:
    series: Series
    rows: Sequence[SeriesRow]
    parties: Mapping[int, Party]
    """The keys are player IDs."""
    is_over: bool
    """Whether its year has ended."""


async def listed(services: Services, viewer: Viewer) -> list[Series]:
    """Returns each series in each year in which it has a finished event, the latest first."""
    db = services.db.reader
    zone = (await club.read(db, viewer.server_id)).zone
    return await asyncio.to_thread(_grouped, await tournaments.for_series(db, viewer), zone)


def _grouped(rows: Sequence[tuple[int, str, str, float, bool]], zone: ZoneInfo) -> list[Series]:
    found: dict[tuple[str, int], Series] = {}
    for number, name, series_name, start, finished in rows:
        if finished:
            event = SeriesEvent(number, name, datetime.fromtimestamp(start, zone).date())
            key = _folded(series_name), event.day.year
            # Taking it out and putting it back keeps the series in the order of their last events.
            earlier = found.pop(key).events if key in found else ()
            found[key] = Series(series_name, event.day.year, (*earlier, event))
    return [*reversed(found.values())]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


async def names(services: Services, viewer: Viewer, typed: str) -> list[str]:
    """Returns the names that hold this text, including those of series with no result yet."""
    rows = await tournaments.for_series(services.db.reader, viewer)
    distinct = dict.fromkeys(name for _, _, name, _, _ in reversed(rows))
    found: dict[str, str] = {}
    for name in distinct:
        found.setdefault(_folded(name), name)
    return [name for folded, name in found.items() if _folded(typed) in folded]


async def meant(services: Services, viewer: Viewer, typed: str | None, year: int | None) -> Series:
    """Returns the series that was typed, in its latest year unless one is given.

    With no name, it is the one that has the most events in the year.
    """
    found = await listed(services, viewer)
    if typed:
        name = _folded(typed)
        exact = [each for each in found if _folded(each.name) == name]
        found = exact or [each for each in found if name in _folded(each.name)]
    if not found:
        raise Refusal(EventCause.NO_SUCH_SERIES if typed else EventCause.NO_SERIES)
    years = sorted({each.year for each in found})
    if year and year not in years:
        raise Refusal(EventCause.NO_SERIES_THAT_YEAR, year=str(year), years=[*map(str, years)])
    of_year = [each for each in found if each.year == (year or years[-1])]
    return max(of_year, key=lambda each: len(each.events))


async def containing(services: Services, viewer: Viewer, tournament_id: int) -> Series:
    """Returns the series in which a finished event counts. A button names its series this way."""
    for each in await listed(services, viewer):
        if any(event.id == tournament_id for event in each.events):
            return each
    raise Refusal(Cause.GONE)


async def ranked(services: Services, server_id: int, wanted: Series) -> Ranking:
    """Ranks a series that `listed`, `meant` or `containing` returned."""
    db = services.db.reader
    rows = await asyncio.to_thread(ranking, [await _scores(db, each.id) for each in wanted.events])
    parties = await parties_by_id(db, server_id, [row.player for row in rows])
    today = datetime.fromtimestamp(services.now(), (await club.read(db, server_id)).zone)
    return Ranking(wanted, rows, parties, wanted.year < today.year)


async def _scores(db: Reader, tournament_id: int) -> dict[int, Score]:
    """Returns an event's scores by player ID. Its rows are made sense of off the event loop."""
    tournament = await load(db, tournament_id)
    field = await tournaments.field(db, tournament_id)
    played = await fixtures.of_tournament(db, tournament_id)
    players = await tournaments.player_ids(db, tournament_id)

    def work_out() -> dict[int, Score]:
        entrants = (Entrant(*row) for row in field)
        pairings = (fixture_from(row).pairing for row in played)
        scored = scores(tournament.competition(entrants, pairings))
        return {players[each]: score for each, score in scored.items() if each in players}

    return await asyncio.to_thread(work_out)
