"""CSV files whose text stays text when a spreadsheet opens them."""

import csv
import io
from collections.abc import Iterable, Sequence

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> bytes:
    """Returns UTF-8 CSV with a byte order mark, without which Excel garbles accented names."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_cell, row) for row in (header, *rows))
    return file.getvalue().encode("utf-8-sig", "replace")


def _cell(value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    # Some spreadsheets trim a cell before they look at how it starts.
    is_live = value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(_STARTS_A_FORMULA)
    return f"'{value}" if is_live else value
