"""The English, Spanish and Galician words for times, as `simplify` leaves them."""

import unicodedata
from datetime import timedelta

from bot.app.times.errors import BadTime
from bot.rules.errors import Refusal

MAX_LENGTH = 100


def _numbered(start: int, *lines: str) -> dict[str, int]:
    return {word: n for n, line in enumerate(lines, start) for word in line.split()}


WEEKDAYS = _numbered(
    0,
    "monday mon lunes luns lun",
    "tuesday tues tue martes mar",
    "wednesday weds wed miercoles mercores mie mer",
    "thursday thurs thur thu jueves xoves jue xov",
    "friday fri viernes venres vie ven",
    "saturday sat sabado sab",
    "sunday sun domingo dom",
)
MONTHS = _numbered(
    1,
    "january jan enero xaneiro ene xan",
    "february feb febrero febreiro",
    "march mar marzo",
    "april apr abril abr",
    "may mayo maio mai",
    "june jun junio xuno xun",
    "july jul julio xullo xul",
    "august aug agosto ago",
    "september sept sep septiembre setiembre setembro set",
    "october oct octubre outubro out",
    "november nov noviembre novembro",
    "december dec diciembre decembro dic",
)
DAYS_AHEAD = _numbered(0, "today hoy hoxe", "tomorrow tmrw manana mana")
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


def simplify(text: str) -> str:
    """Lower case, with no accents and single spaces."""
    if len(text) > MAX_LENGTH:
        raise Refusal(BadTime.TIME_TOO_LONG, limit=MAX_LENGTH)
    letters = unicodedata.normalize("NFKD", text).casefold().replace("−", "-")
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
