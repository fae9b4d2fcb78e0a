"""A month's table of puzzle points: a picture, and the same facts as text."""

from dataclasses import replace
from functools import partial

from babel.dates import format_skeleton

from bot.app.puzzles.months import MonthTable, Solver, month_of
from bot.presenter.cards import ALT_LIMIT, Accent, Button, Card, Panel, Row, lines
from bot.presenter.navigation import page_number, page_rows
from bot.presenter.positions.scenes import names_of
from bot.presenter.puzzles.cards import PuzzleTable, today_button
from bot.presenter.wording import Wording
from render.charts.ranked_table import RankedRow, RankedTable


def month_card(wording: Wording, table: MonthTable, theme: str) -> Card:
    month = format_skeleton("yMMMM", table.first_day, locale=wording.language)
    title, rows = wording.say("puzzle.table", month=month), _buttons(wording, table)
    if not table.rows:
        return Card(title, rows, panel=Panel(Accent.QUIET, wording.say("puzzle.table_empty")))
    shown, own = list(table.rows), table.own
    told = [_line(wording, row, row == own) for row in shown]
    if own and own not in shown:
        shown.append(own)
        told += ["…", _line(wording, own, True)]
    told.append(page_number(wording, table.page, table.pages))
    card = Card(title, rows, panel=Panel(Accent.TURN, lines(*told)))
    if not wording.can_attach:
        return card
    names = names_of(wording, [row.player for row in shown])
    ranked = tuple(
        RankedRow(row.place, names[at], (str(row.points), str(row.answers)), at == len(table.rows))
        for at, row in enumerate(shown)
    )
    heads = wording.say("leaderboard.head_points"), wording.say("puzzle.head_answers")
    marked = shown.index(own) if own else None
    picture = RankedTable(wording.say("puzzle.table_title"), month, heads, ranked, marked, theme)
    places = "; ".join(f"{row.place}. {row.names[0]}, {row.cells[0]}" for row in ranked)
    alt = wording.say("leaderboard.alt", head=heads[0], places=places)[:ALT_LIMIT]
    return replace(card, picture=picture, alt=alt)


def _line(wording: Wording, row: Solver, is_reader: bool) -> str:
    points = wording.say("puzzle.points", n=row.points)
    line = wording.say(
        "puzzle.row", place=row.place, player=row.player, points=points, n=row.answers
    )
    return wording.say("leaderboard.own", row=line) if is_reader else line


def _buttons(wording: Wording, table: MonthTable) -> list[Row]:
    beside = {"button.puzzle_earlier": table.earlier, "button.puzzle_later": table.later}
    shown = month_of(table.first_day)
    # A month that is not there keeps its button, disabled, which needs only an ID of its own.
    months = [
        Button(wording.say(key), PuzzleTable(month, turning=True))
        if month
        else Button(wording.say(key), PuzzleTable(shown, at), enabled=False)
        for at, (key, month) in enumerate(beside.items())
    ]
    above = [today_button(wording), *(months if table.earlier or table.later else [])]
    to = partial(PuzzleTable, shown, turning=True)
    return page_rows(wording, table.page, table.pages, to, [above])
