"""The question before ratings are imported, and the leaderboard as a file that can be imported."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.core.parties import Player
from bot.app.matches.delivery.update import File
from bot.app.ranking.importing import WAITS_DAYS, Import, Rated
from bot.presenter.cards import Button, Card, Tone, lines, paragraphs
from bot.presenter.navigation import question
from bot.presenter.spreadsheets import csv_bytes
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.records.rating_sheets import SheetRow
from bot.rules.rating import whole

SHOWN = 6
"""This many rows of each kind fit in a message, however long the names are."""


class ConfirmImport(Tap, verb="import"):
    ticket: str


def import_question(wording: Wording, found: Import, ticket: str) -> Card:
    """Shows the first rows of each kind. If there are more, a file lists them all."""
    known = [_line(wording, each.shortened(32), row) for row, each in found.known[:SHOWN]]
    waiting = [
        _line(wording, f"`{row.username or row.user_id}`", row) for row in found.waiting[:SHOWN]
    ]
    text = paragraphs(
        wording.say("import.question", season=found.season),
        _section(wording, "import.known", known, len(found.known)),
        _section(wording, "import.waiting", waiting, len(found.waiting)),
        wording.say("import.effect"),
    )
    yes = Button(wording.say("button.import"), ConfirmImport(ticket), Tone.RISK)
    card = question(wording, text, yes)
    if wording.can_attach and max(len(found.known), len(found.waiting)) > SHOWN:
        return replace(card, files=[_understood(found)])
    return card


def imported_card(wording: Wording, found: Import) -> Card:
    known, waiting = len(found.known), len(found.waiting)
    return Card(
        lines(
            wording.say("import.done", season=found.season),
            wording.say("import.done_known", n=known) if known else "",
            wording.say("import.done_waiting", n=waiting, days=WAITS_DAYS) if waiting else "",
        )
    )


def leaderboard_file(board: Sequence[Rated]) -> File:
    rows: list[list[str | int]] = [
        [player.username, player.user_id, whole(standing.rating), standing.experience, player.name]
        for player, standing in board
    ]
    header = ["username", "id", "rating", "experience", "name"]
    return File("leaderboard.csv", csv_bytes(header, rows))


def _line(wording: Wording, who: Player | str, row: SheetRow) -> str:
    return wording.say("import.row", who=who, rating=whole(row.rating), experience=row.experience)


def _section(wording: Wording, key: str, shown: list[str], total: int) -> str:
    more = wording.say("import.more", n=total - len(shown)) if total > len(shown) else ""
    return lines(wording.say(key, n=total, days=WAITS_DAYS), *shown, more) if total else ""


def _understood(found: Import) -> File:
    people = [(row, player.username, "now") for row, player in found.known]
    people += [(row, row.username or f"ID {row.user_id}", "waiting") for row in found.waiting]
    rows: list[list[str | int]] = [
        [row.number, who, whole(row.rating), row.experience, applies]
        for row, who, applies in sorted(people, key=lambda each: each[0].number)
    ]
    header = ["row", "person", "rating", "experience", "applies"]
    return File("understood.csv", csv_bytes(header, rows))
