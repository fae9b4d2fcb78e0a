"""The player of the year: a series' ranking as a picture, as text and as CSV."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.app.tournaments.series import Ranking
from bot.presenter.cards import Accent, Button, Card, Panel, alt_text, lines, room_beside, small
from bot.presenter.navigation import page_number, page_of, page_rows
from bot.presenter.positions.scenes import names_of
from bot.presenter.spreadsheets import csv_bytes
from bot.presenter.taps import Tap
from bot.presenter.tournaments.names import NAME_LENGTHS
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import escape, plain
from bot.tournaments.series import SeriesRow
from render.charts.ranked_table import RankedRow, RankedTable

PAGE_ROWS = 12

_HEADS = ("series.head_points", "series.head_titles", "series.head_events")


class SeriesPage(Tap, verb="series"):
    tournament_id: int
    """Any event of the series, since its name would not fit in a button's ID."""
    page: int


class ExportSeries(Tap, verb="series_export"):
    tournament_id: int


def series_card(wording: Wording, ranking: Ranking, user_id: int, page: int, theme: str) -> Card:
    """Returns a page, counted from 1. The reader's own row is added if it is on a later one."""
    series = ranking.series
    subtitle = wording.plain("series.subtitle", year=str(series.year), n=len(series.events))
    title = lines(f"### {escape(series.name)}", subtitle)
    if not ranking.rows:
        return Card(title, panel=Panel(Accent.QUIET, wording.say("series.nobody")))
    on_page, page, pages = page_of(ranking.rows, page, PAGE_ROWS)
    own = next((row for row in ranking.rows if ranking.parties[row.player].includes(user_id)), None)
    shown = [*on_page, *(row for row in ranking.rows[page * PAGE_ROWS :] if row is own)]

    def told(longest: int) -> list[str]:
        return [_line(wording, ranking, row, row is own, longest) for row in shown]

    footer = lines(small(wording.say("series.rule")), page_number(wording, page, pages))
    texts = [lines(*told(longest), footer) for longest in NAME_LENGTHS]
    text = next((each for each in texts if room_beside(title, each) >= 0), texts[-1])
    event_id = series.events[0].id
    export = Button(wording.say("button.export"), ExportSeries(event_id))
    rows = page_rows(wording, page, pages, partial(SeriesPage, event_id), beside=[export])
    card = Card(title, rows, panel=Panel(Accent.RESULT if ranking.is_over else Accent.TURN, text))
    if not wording.can_attach:
        return card
    drawn = tuple(
        RankedRow(
            row.place,
            tuple(names_of(wording, [ranking.parties[row.player]])[0]),
            (str(row.points), str(row.titles), str(row.played)),
            apart=at == PAGE_ROWS and row is not ranking.rows[page * PAGE_ROWS],
        )
        for at, row in enumerate(shown)
    )
    marked = next((at for at, row in enumerate(shown) if row is own), None)
    heads = tuple(map(wording.plain, _HEADS))
    picture = RankedTable(series.name, subtitle, heads, drawn, marked, theme, ranking.is_over)
    alt = alt_text([subtitle, *map(plain, told(NAME_LENGTHS[0]))])
    return replace(card, picture=picture, alt=alt)


def _line(wording: Wording, ranking: Ranking, row: SeriesRow, is_own: bool, longest: int) -> str:
    name = wording.name(ranking.parties[row.player].shortened(longest))
    parts = [
        f"`{row.place}.` **{name}**",
        wording.say("series.points", n=row.points),
        wording.say("series.titles", n=row.titles) if row.titles else "",
        wording.say("series.events", n=row.played),
    ]
    line = " · ".join(filter(None, parts))
    return wording.say("standings.own", row=line) if is_own else line


def series_csv(ranking: Ranking) -> bytes:
    """Returns a column for each event, which is empty for those who played no match in it."""
    events = [f"{each.day} {each.name} #{each.id}" for each in ranking.series.events]
    rows: list[Sequence[str | int]] = [
        [
            *(row.place, ranking.parties[row.player].label, row.points),
            *("" if points is None else points for points in row.by_event),
        ]
        for row in ranking.rows
    ]
    return csv_bytes(["place", "player", "points", *events], rows)
