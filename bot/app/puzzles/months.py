"""A month's table of puzzle points."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.paging import nearest_page
from bot.app.core.parties import Namesakes, Party, party_from
from bot.app.core.services import Services
from bot.app.puzzles import days
from bot.rules.errors import Refusal
from data.study import puzzles

PAGE_SIZE = 10


class Solver(NamedTuple):
    player: Party
    place: int
    """Shared by those with the same points."""
    points: int
    answers: int


@dataclass(frozen=True, slots=True)
class MonthTable:
    first_day: date
    rows: list[Solver]
    own: Solver | None
    page: int
    pages: int
    earlier: str | None
    later: str | None
    """The nearest months that had a puzzle."""


def month_of(day: date) -> str:
    return day.isoformat()[:7]


async def table(services: Services, caller: Caller, month: str, page: int) -> MonthTable:
    """Returns a month's standings. `month` is such as 2027-01, or empty for today's puzzle's."""
    db, server_id = services.db.reader, caller.server_id
    month = month or await _this_month(services, server_id)
    try:
        first_day = date.fromisoformat(f"{month}-01")
    except ValueError:
        raise Refusal(Cause.UNKNOWN_CONTROL) from None
    page, pages = nearest_page(page, await puzzles.count_in_month(db, server_id, month), PAGE_SIZE)
    found = await puzzles.page_of_month(db, server_id, month, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    rows = [Solver(party_from(player), *total) for player, total in found]
    own, reader = None, await caller.player(db)
    if reader and (total := await puzzles.total_in_month(db, server_id, month, reader.id)):
        own = Solver(reader, *total)
    namesakes = Namesakes(row.player for row in (*rows, own) if row)
    rows = [row._replace(player=namesakes.mark(row.player)) for row in rows]
    own = own._replace(player=namesakes.mark(own.player)) if own else None
    beside = await puzzles.months_beside(db, server_id, month)
    return MonthTable(first_day, rows, own, page, pages, *beside)


async def _this_month(services: Services, server_id: int) -> str:
    db = services.db.reader
    month = month_of((await days.of_server(db, server_id)).at(services.now()))
    latest = await puzzles.latest(db, server_id)
    return max(month, latest.day[:7]) if latest else month
