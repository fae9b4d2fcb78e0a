"""Reads a club's ratings from a CSV file, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from bot.records.encoding import decode
from bot.rules.errors import Refusal

MAX_MEGABYTES = 2
MAX_PEOPLE = 10_000
LOWEST, HIGHEST = 500, 3000

_HEADER_WITHIN = 50
_HEADINGS = {
    "username": r"(discord)?user(name)?|(nombrede|nomede)?usuario",
    "id": r"(discord)?(user)?id",
    "rating": r"rating|elo",
    "experience": r"exp(erience|eriencia)?",
}
# An .xlsx, .ods or .numbers file is a zip, and an .xls file is a compound document.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_ID = re.compile(r"(?:<@!?|=\")?([1-9][0-9]{16,18})(?:[>\"]|[.,]0+)?")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?e\+\d+", re.IGNORECASE)
_USERNAME = re.compile(r"@?([a-z0-9_.]{1,32})(?:#0+)?")
# No rating is under 10 or over 9999, so 1.623 and 1623,5 can each be read in only one way.
_RATING = re.compile(r"(\d[.,'’\s]\d{3}|\d{1,4})(?:[.,](\d+))?")
_EXPERIENCE = re.compile(r"([1-9]\d{0,2}[.,'’\s]\d{3}|\d{1,6})(?:[.,]0+)?")


class SheetCause(StrEnum):
    SHEET_TOO_LARGE = auto()
    SHEET_TOO_LONG = auto()
    SHEET_IS_WORKBOOK = auto()
    SHEET_NO_HEADER = auto()
    SHEET_COLUMN_TWICE = auto()
    SHEET_EMPTY = auto()
    SHEET_QUOTES = auto()
    SHEET_EXTRA_CELL = auto()
    SHEET_NOBODY = auto()
    SHEET_BAD_ID = auto()
    SHEET_ROUNDED_ID = auto()
    SHEET_BAD_USERNAME = auto()
    SHEET_NO_RATING = auto()
    SHEET_BAD_RATING = auto()
    SHEET_BAD_EXPERIENCE = auto()
    SHEET_PERSON_TWICE = auto()
    SHEET_SHARED_USERNAME = auto()
    SHEET_LAPSED = auto()


class SheetRow(NamedTuple):
    number: int
    """The row's number as a spreadsheet shows it."""
    user_id: int | None
    username: str | None
    """It is in lower case, and is left out where the ID is beyond doubt."""
    rating: float
    experience: int


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal(SheetCause.SHEET_TOO_LARGE, n=MAX_MEGABYTES)


def read_sheet(content: bytes) -> list[SheetRow]:
    """Returns a row for each person. One bad row refuses the whole file."""
    check_size(len(content))
    if content.startswith(_WORKBOOKS):
        raise Refusal(SheetCause.SHEET_IS_WORKBOOK)
    table = list(_table(decode(content)))
    if not table:
        raise Refusal(SheetCause.SHEET_EMPTY)
    # A real ID may end in zeros, but if several do and no other, a spreadsheet has rounded them.
    ids = [user_id for _, cells in table if (user_id := _id_in(cells))]
    are_rounded = len(ids) > 1 and all(map(_may_be_rounded, ids))
    rows = [_row(number, cells, are_rounded) for number, cells in table]
    first_rows: dict[int | str, int] = {}
    for row in rows:
        for name in (row.user_id, row.username):
            if name and (first := first_rows.setdefault(name, row.number)) != row.number:
                raise Refusal(SheetCause.SHEET_PERSON_TWICE, first=first, row=row.number)
    return rows


def _table(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yields each row below the header that is not empty, with its cells by column."""
    lines = io.StringIO(text, newline=None).readlines()
    # Excel takes such a line as an instruction, and gives it no row.
    if lines and lines[0].lower().lstrip('"').startswith("sep="):
        del lines[0]
    number, delimiter, header = _header(lines)
    people = 0
    try:
        for row in csv.reader(
            lines[number:], delimiter=delimiter, skipinitialspace=True, strict=True
        ):
            number += 1
            cells = [cell.strip().removeprefix("'") for cell in row]
            if any(cells[len(header) :]):
                raise Refusal(SheetCause.SHEET_EXTRA_CELL, row=number)
            if any(cells):
                if (people := people + 1) > MAX_PEOPLE:
                    raise Refusal(SheetCause.SHEET_TOO_LONG, n=MAX_PEOPLE)
                yield number, dict.fromkeys(_HEADINGS, "") | dict(zip(header, cells, strict=False))
    except csv.Error:
        raise Refusal(SheetCause.SHEET_QUOTES, row=number + 1) from None


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """Returns the header's row number, its delimiter, and the column that each heading names."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter))
            header = [_column(cell) for cell in cells]
            if "rating" in header and ("username" in header or "id" in header):
                if twice := [column for column in _HEADINGS if header.count(column) > 1]:
                    raise Refusal(SheetCause.SHEET_COLUMN_TWICE, column=twice[0])
                return number, delimiter, header
    raise Refusal(SheetCause.SHEET_NO_HEADER)


def _column(heading: str) -> str:
    letters = re.sub(r"[\W_]", "", heading.lower())
    return next((name for name, known in _HEADINGS.items() if re.fullmatch(known, letters)), "")


def _row(number: int, cells: dict[str, str], ids_are_rounded: bool) -> SheetRow:
    user_id, username = _person(number, cells, ids_are_rounded)
    if not cells["rating"]:
        raise Refusal(SheetCause.SHEET_NO_RATING, row=number)
    found = _RATING.fullmatch(cells["rating"])
    rating = float(f"{_digits(found[1])}.{found[2] or 0}") if found else 0
    if not LOWEST <= rating <= HIGHEST:
        facts = {"text": cells["rating"], "lowest": LOWEST, "highest": HIGHEST}
        raise Refusal(SheetCause.SHEET_BAD_RATING, row=number, **facts)
    if not (experience := _EXPERIENCE.fullmatch(cells["experience"] or "0")):
        raise Refusal(SheetCause.SHEET_BAD_EXPERIENCE, row=number, text=cells["experience"])
    return SheetRow(number, user_id, username, rating, int(_digits(experience[1])))


def _person(
    number: int, cells: dict[str, str], ids_are_rounded: bool
) -> tuple[int | None, str | None]:
    """Returns an ID, a username or both. The username stands in for an ID that is of no use."""
    user_id, typed = _id_in(cells), cells["username"]
    is_number = _ID.fullmatch(typed) or _SCIENTIFIC.fullmatch(typed)
    found = None if is_number else _USERNAME.fullmatch(typed.lower())
    username = found[1] if found else None
    if user_id and not ids_are_rounded:
        return user_id, username if _may_be_rounded(user_id) else None
    if username:
        return None, username
    if typed and not is_number:
        raise Refusal(SheetCause.SHEET_BAD_USERNAME, row=number, text=typed)
    text = cells["id"] or typed
    if user_id or _SCIENTIFIC.fullmatch(text):
        raise Refusal(SheetCause.SHEET_ROUNDED_ID, row=number, text=text)
    cause = SheetCause.SHEET_BAD_ID if text else SheetCause.SHEET_NOBODY
    raise Refusal(cause, row=number, text=text)


def _id_in(cells: dict[str, str]) -> int | None:
    found = _ID.fullmatch(cells["id"]) or _ID.fullmatch(cells["username"])
    return int(found[1]) if found and int(found[1]) < 2**63 else None


def _may_be_rounded(user_id: int) -> bool:
    """A spreadsheet keeps only the first 15 digits of a number."""
    return not str(user_id)[15:].strip("0")


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
