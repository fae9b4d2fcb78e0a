"""The list of a player's open matches."""

from bot.app.callers import Caller
from bot.app.matches import clocks
from bot.app.matches.table import Table
from bot.app.paging import nearest_page
from bot.presenter import taps
from bot.presenter.cards import Button, Card, Menu, Row, lines
from bot.presenter.matches.clocks import link
from bot.presenter.paging import page_buttons
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import score_for
from bot.presenter.wording.markup import plain

# With links and long names, more would pass Discord's limit on text.
GAMES_A_PAGE = 5


def games_card(
    wording: Wording, tables: list[Table], caller: Caller, page: int, now: float
) -> Card:
    if not tables:
        return Card(wording.say("games.none"))
    page, pages = nearest_page(page, len(tables), GAMES_A_PAGE)
    told, movable = [wording.say("games.title")], []
    for table in tables[(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]:
        seat, length = table.seat_of(caller), table.match.length
        score = score_for(table.match, seat)
        against = wording.say("games.against", other=table.sides[seat.other])
        parts = [
            wording.say("games.yours" if seat is table.match.actor else "games.theirs"),
            against,
            wording.say("games.score", score=score, n=length) if length else "",
            _time(wording, table, now),
            link(table),
        ]
        told.append(f"`#{table.id}` " + " · ".join(part for part in parts if part))
        movable.append(Button(f"#{table.id} {plain(against)}", taps.ContinueHere(table.id)))
    rows: list[Row] = [Menu("continue", wording.say("menu.continue"), movable)]
    if pages > 1:
        told.append(wording.say("page.number", page=page, pages=pages))
        rows.append(page_buttons(wording, page, pages, taps.GamesPage))
    return Card(lines(*told), rows)


def _time(wording: Wording, table: Table, now: float) -> str:
    if table.delivery.parked:
        return wording.say("games.parked", when=wording.when(clocks.abandoned_at(table)))
    end = clocks.deadline(table, now)
    if end is None or table.timer.started_at is None:
        return ""
    return wording.say("games.due", when=wording.when(end))
