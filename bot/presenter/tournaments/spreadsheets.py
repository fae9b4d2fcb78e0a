"""A tournament's standings and matches as CSV files, which are the same in every language."""

from collections.abc import Mapping

from bot.app.tournaments.overview import MatchFacts, Sheet
from bot.presenter.spreadsheets import csv_bytes
from bot.presenter.wording import Wording
from bot.tournaments.competition import CONSOLATION, Format, Pairing, Slot
from bot.tournaments.formats import standings


def standings_csv(sheet: Sheet) -> bytes:
    table = standings(sheet.competition)
    tie_breaks = [name for name, _ in table[0].tie_breaks] if table else []
    is_league = sheet.competition.format is Format.LEAGUE
    header = ["place", "player", "wins", "losses", *tie_breaks, *["division"] * is_league]
    is_swiss = sheet.competition.format is Format.SWISS
    header += ["byes", *["points"] * is_swiss]
    rows: list[list[str | int]] = [
        [
            *(row.place, _name(sheet, row.entrant), row.wins, row.losses),
            *(value for _, value in row.tie_breaks),
            *[row.division] * is_league,
            row.byes,
            *[row.rounds_won] * is_swiss,
        ]
        for row in table
    ]
    return csv_bytes(header, rows)


def matches_csv(sheet: Sheet, facts: Mapping[Slot, MatchFacts]) -> bytes:
    """Returns a row for each match. One that has not ended has no winner and no kind."""
    rows: list[list[str | int]] = [
        [
            pairing.slot.stage,
            pairing.slot.round,
            _name(sheet, pairing.first),
            _name(sheet, pairing.second),
            _name(sheet, pairing.result.winner) if pairing.result else "",
            pairing.result.kind if pairing.result else "",
            *_details(pairing, facts[pairing.slot]),
        ]
        for pairing in sorted(sheet.competition.pairings, key=_order)
    ]
    header = ["stage", "round", "first", "second", "winner", "kind"]
    return csv_bytes([*header, "date", "length", "score", "match"], rows)


def _details(pairing: Pairing, facts: MatchFacts) -> list[str | int]:
    first, second = pairing.result.points if pairing.result else (0, 0)
    return [
        facts.ended_on.isoformat() if facts.ended_on else "",
        "" if pairing.second is None else facts.length,
        # With a hyphen in place of this dash, Excel would read the score as a date.
        f"{first}–{second}" if first or second else "",
        facts.number or "",
    ]


def _order(pairing: Pairing) -> tuple[object, ...]:
    """The main bracket comes before the consolation, and division 9 before division 10."""
    slot = pairing.slot
    return slot.stage == CONSOLATION, len(slot.stage), slot


def _name(sheet: Sheet, entrant: int | None) -> str:
    if entrant is None:
        return ""
    return sheet.parties[entrant].label or Wording().plain("name.forgotten")
