"""The English, Spanish and Galician words for times, as `simplify` leaves them."""

import unicodedata
from collections.abc import Iterable, Mapping
from datetime import timedelta
from functools import cache
from typing import Any

from babel import Locale

from bot.app.times.errors import BadTime
from bot.rules.errors import Refusal

MAX_LENGTH = 100
LOCALES = [Locale(language) for language in ("en", "es", "gl")]


def simplify(text: str) -> str:
    """Returns the text in lower case, with ASCII digits, single spaces and no accents."""
    if len(text) > MAX_LENGTH:
        raise Refusal(BadTime.TIME_TOO_LONG, limit=MAX_LENGTH)
    letters = unicodedata.normalize("NFKD", text).casefold().replace("−", "-").replace("٫", ".")
    # The invisible marks that set the direction of writing go with the accents.
    seen = (c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join("".join(str(unicodedata.decimal(c, c)) for c in seen).split())


def _names(calendars: Iterable[Mapping[str, Any]]) -> dict[str, int]:
    """Returns the number of each full and abbreviated name in Babel's calendars."""
    return {
        simplify(name).rstrip("."): number
        for calendar in calendars
        for width in ("wide", "abbreviated")
        for number, name in calendar["format"][width].items()
    }


# These two wait until a time is typed, since Babel's data takes 7 MB.
@cache
def weekdays() -> dict[str, int]:
    others = {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
    return _names(locale.days for locale in LOCALES) | others


@cache
def months() -> dict[str, int]:
    return _names(locale.months for locale in LOCALES) | {"mai": 5, "xun": 6, "setiembre": 9}


DAYS_AHEAD = {"today": 0, "hoy": 0, "hoxe": 0, "tomorrow": 1, "tmrw": 1, "manana": 1, "mana": 1}
NEXT = frozenset({"next", "proximo", "vindeiro"})
FILLERS = frozenset({"at", "on", "the", "of", "this", "el", "este", "de", "del", "o", "do", "dia"})

UNITS = {
    word: length
    for length, line in (
        (timedelta(seconds=1), "s sec secs second seconds seg segundo segundos"),
        (timedelta(minutes=1), "m min mins minute minutes minuto minutos"),
        (timedelta(hours=1), "h hr hrs hour hours hora horas"),
        (timedelta(days=1), "d day days dia dias"),
        (timedelta(weeks=1), "w wk wks week weeks sem semana semanas"),
        (timedelta(days=30), "mo month months mes meses"),
        (timedelta(days=365), "year years ano anos"),
    )
    for word in line.split()
}
