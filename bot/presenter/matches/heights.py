"""Estimates the room that a board's message takes on a phone that is 360 pixels wide.

Discord lays the message out, so these are guesses on the generous side. The benchmark measures
the result on a simulated phone.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from math import ceil
from unicodedata import east_asian_width

from bot.app.core.parties import Party
from bot.presenter.cards import Menu, Row
from bot.presenter.wording.markup import plain

LINE_WIDTH = 288
TALLEST = 540
_FRAME = 307
"""This is the height of the sender's name and the picture, with their margins."""
_ROW, _MENU, _LINE, _SMALL_LINE = 38, 46, 20, 16
STAKES, PRIVATE_NOTE = 42, 16
"""A chouette's picture is taller by the first, and a private message by the second."""
_SMALL_PRINT = 0.8
_TIME, _MENTION, _CODE_LETTER, _CODE_MARGIN = 100, 40, 7.3, 6
_DATE_AND_TIME, _NAME_IN_A_SENTENCE = 230, 160
_SPANS = re.compile(r"(<t:\d+:[Rf]>|<@\d+>|(?<!\\)`[^`]*`)")


@lru_cache(maxsize=64)
def width(markup: str) -> float:
    total = 0.0
    for at, part in enumerate(_SPANS.split(markup)):
        if at % 2 == 0:
            total += sum(map(_letter_width, plain(part)))
        elif part.startswith("`"):
            total += _CODE_MARGIN + _CODE_LETTER * len(part.strip("`"))
        elif part.endswith(":f>"):
            total += _DATE_AND_TIME
        else:
            # A mention counts as short: the line that holds one is fitted to the name itself.
            total += _TIME if part.startswith("<t:") else _MENTION
    return total


@lru_cache(maxsize=256)
def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 19
    if letter in " .,:;·!'-()ijlíI":
        return 4.5
    if letter in "MWmw@…" or ord(letter) > 0x24F:
        return 15
    return 11 if letter.isupper() else 6.5 if letter in "frt" else 9


def height(text: str) -> int:
    return sum(
        _SMALL_LINE * ceil(width(line) * _SMALL_PRINT / LINE_WIDTH)
        if line.startswith("-# ")
        else _LINE * ceil(width(line) / LINE_WIDTH)
        for line in text.splitlines()
    )


def first_to_fit(forms: Iterable[str]) -> str:
    """Returns the first of these that takes one line, or else the last."""
    form = ""
    for form in forms:
        if height(form) <= _LINE:
            break
    return form


def room_for_text(rows: Sequence[Row]) -> int:
    """Returns the height that is left beside the picture and these rows."""
    return TALLEST - _FRAME - sum(_MENU if isinstance(row, Menu) else _ROW for row in rows)


def with_short_name(party: Party) -> Party:
    """Returns a party whose name leaves room on its line for the rest of a sentence.

    A namesake who is cut short keeps only the username, which is what tells them apart.
    """
    name = clipped(party.label, _NAME_IN_A_SENTENCE)
    if party.has_namesake and name != party.label:
        name = clipped(party.username, _NAME_IN_A_SENTENCE)
    return replace(party, name=name, has_namesake=False) if name else party


def clipped(name: str, room: float) -> str:
    """Returns as much of a plain name as fits, or nothing if that is too little to recognise."""
    words = name.split()
    forms = [" ".join(words[:count]) for count in range(len(words), 1, -1)]
    forms += [word for word in words[:1] if len(word) > 2 or word == name]
    cut = (f"{name[:letters].rstrip()}…" for letters in range(len(name) - 1, 2, -1))
    return next((form for form in chain(forms, cut) if sum(map(_letter_width, form)) <= room), "")
