"""The standings of a Swiss event, a lives event or a league, a page at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.app.tournaments.overview import Sheet
from bot.presenter.cards import lines, small
from bot.presenter.tournaments.names import Names
from bot.presenter.wording import Family, Wording
from bot.tournaments.competition import Competition, Format, Kind, Standing
from bot.tournaments.formats import TIE_BREAKS, is_over, standings
from bot.tournaments.promotion import moves
from render.charts.ranked_table import RankedRow, RankedTable

PAGE_ROWS = 12
MOST_ROWS_TOGETHER = 32
ARROWS = {1: "▲ ", -1: "▼ "}

TIE_BREAK = Family("standings.by_", TIE_BREAKS)
HEAD = Family("standings.head_", TIE_BREAKS)


@dataclass(frozen=True, slots=True)
class TablePage:
    wording: Wording
    sheet: Sheet
    own: int | None
    rows: tuple[Standing, ...]
    over: bool
    moves: Mapping[int, int]
    """In a league, this has 1 for each entrant who goes up, and -1 for each who goes down."""

    @property
    def heading(self) -> str:
        competition = self.sheet.competition
        if self._sections:
            return self.wording.plain("league.divisions", last=self.rows[-1].division)
        if competition.format is Format.LEAGUE:
            return self.wording.plain("stage.division", n=self.rows[0].division)
        if self.over:
            return self.wording.plain("standings.final")
        latest = max((pairing.slot.round for pairing in competition.pairings), default=1)
        return self.wording.plain("stage.round", n=latest)

    def text(self, names: Names) -> str:
        columns = [self.wording.say(TIE_BREAK[name]) for name, _ in self.rows[0].tie_breaks]
        score = [self.wording.say("standings.swiss_points")] * self._shows_points
        legend = " · ".join([self.wording.say("standings.record"), *score, *columns])
        told, sections = [], self._sections
        for row in self.rows:
            if row.entrant in sections:
                told.append(f"**{sections[row.entrant]}**")
            told.append(self._line(names, row))
        told.append(small(legend))
        if any(row.entrant in self.moves for row in self.rows):
            told.append(
                small(self.wording.say("league.moved" if self.over else "league.would_move"))
            )
        return lines(*told)

    def picture(self, subtitle: str, theme: str) -> RankedTable:
        names = Names(self.wording, self.sheet)
        columns, sections = [self._cells(row) for row in self.rows], self._sections
        rows = tuple(
            RankedRow(
                row.place,
                names.drawn(row.entrant),
                tuple(cells.values()),
                struck=self._has_withdrawn(row),
                note=self._unplayed_note(row),
                move=self.moves.get(row.entrant, 0),
                section=sections.get(row.entrant, ""),
            )
            for row, cells in zip(self.rows, columns, strict=True)
        )
        marked = next((at for at, row in enumerate(self.rows) if row.entrant == self.own), None)
        heads = tuple(columns[0])
        return RankedTable(self.sheet.name, subtitle, heads, rows, marked, theme, medals=self.over)

    @property
    def _sections(self) -> dict[int, str]:
        """On a page of several divisions, this has each one's name, by the entrant at its top."""
        tops = {row.division: row.entrant for row in reversed(self.rows)}
        if len(tops) == 1:
            return {}
        return {top: self.wording.plain("stage.division", n=n) for n, top in tops.items()}

    def _cells(self, row: Standing) -> dict[str, str]:
        """Returns a row's cells by heading, with the one that decides the places first."""
        record = {self.wording.plain("standings.head_record"): f"{row.wins}–{row.losses}"}
        figures = {self.wording.plain(HEAD[name]): _figure(value) for name, value in row.tie_breaks}
        if self.sheet.competition.format is not Format.SWISS:
            return dict(list(figures.items())[:1]) | record | figures
        if self._shows_points:
            return {self.wording.plain(HEAD["points"]): str(row.rounds_won)} | record | figures
        return record | figures

    @property
    def _shows_points(self) -> bool:
        """Until there has been a bye, a Swiss event's points are the same as its wins."""
        competition = self.sheet.competition
        has_bye = any(pairing.second is None for pairing in competition.pairings)
        return competition.format is Format.SWISS and has_bye

    def _line(self, names: Names, row: Standing) -> str:
        withdrew = self.wording.say("standings.withdrew") if self._has_withdrawn(row) else ""
        arrow = ARROWS.get(self.moves.get(row.entrant, 0), "")
        parts = [
            f"`{row.place}.` {arrow}{names.bold(row.entrant)} {row.wins}–{row.losses}",
            str(row.rounds_won) if self._shows_points else "",
            *(_figure(value) for _, value in row.tie_breaks),
            ", ".join(filter(None, (withdrew, self._unplayed_note(row)))),
        ]
        line = " · ".join(filter(None, parts))
        return self.wording.say("standings.own", row=line) if row.entrant == self.own else line

    def _unplayed_note(self, row: Standing) -> str:
        n = _forfeits(self.sheet.competition, row.entrant)
        forfeits = self.wording.plain("standings.forfeits", n=n) if n else ""
        byes = self.wording.plain("standings.byes", n=row.byes) if row.byes else ""
        return ", ".join(filter(None, (byes, forfeits)))

    def _has_withdrawn(self, row: Standing) -> bool:
        entrants = self.sheet.competition.entrants
        return any(each.withdrawn for each in entrants if each.id == row.entrant)


def table_pages(wording: Wording, sheet: Sheet, own: int | None) -> tuple[list[TablePage], int]:
    """Returns the pages, and the index of the reader's. Each division begins a page."""
    over, pages = is_over(sheet.competition), []
    moving = moves(sheet.competition) if sheet.competition.format is Format.LEAGUE else {}
    table = sorted(standings(sheet.competition), key=lambda row: row.division)
    for _, division in groupby(table, lambda row: row.division):
        rows = tuple(division)
        for at in range(0, len(rows), PAGE_ROWS):
            pages.append(TablePage(wording, sheet, own, rows[at : at + PAGE_ROWS], over, moving))
    with_own = (at for at, page in enumerate(pages) for row in page.rows if row.entrant == own)
    return pages, next(with_own, 0)


def divisions_together(pages: Sequence[TablePage]) -> list[TablePage]:
    """Returns a league's pages, with as many as fit in one picture joined into the first."""
    first, *rest = pages
    while rest and len(rows := first.rows + rest[0].rows) <= MOST_ROWS_TOGETHER:
        first, rest = replace(first, rows=rows), rest[1:]
    return [first, *rest]


def _forfeits(competition: Competition, entrant: int) -> int:
    return sum(
        pairing.result.kind in (Kind.FORFEIT, Kind.DOUBLE_FORFEIT)
        for pairing in competition.pairings
        if entrant in (pairing.first, pairing.second)
        and pairing.result
        and pairing.result.winner != entrant
    )


def _figure(value: int) -> str:
    return str(value).replace("-", "−")
