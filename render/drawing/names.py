"""Making what people call themselves safe to draw."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from render.drawing.fonts import has_glyph, is_simple

_LONGEST = 120
"""More characters than fit on any line, which bounds the work on the rest."""
_MOST_ACCENTS = 2
_MOST_MARKS = 4
"""Hebrew and Devanagari can put more marks on a letter than any language puts accents."""
_ACCENT = re.compile("[\u0300-\u036f]")
_JOINERS = "\u200c\u200d"
_RIGHT_TO_LEFT = "\u200f"
_BOXED_LETTER = re.compile(r"NEGATIVE \w+ LATIN CAPITAL LETTER (\w)")


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if character in _JOINERS:
        return character
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if category[0] == "C" or category == "Me" or "VARIATION SELECTOR" in name or "FILLER" in name:
        return ""
    if is_simple(character):
        return character
    # Unicode gives plain forms for the other decorative alphabets, but not for these.
    if boxed := _BOXED_LETTER.fullmatch(name):
        return boxed[1]
    plain = unicodedata.normalize("NFKC", character)
    if all(map(is_simple, plain)):
        return plain
    if has_glyph(character):
        return character
    return "" if category == "So" else plain  # Some emoji would normalise to ideographs.


def _is_piled(marks: str) -> bool:
    return len(marks) > (_MOST_ACCENTS if _ACCENT.search(marks) else _MOST_MARKS)


def _without_piled_accents(text: str) -> str:
    runs = groupby(text, lambda character: unicodedata.category(character) == "Mn")
    pieces = ((accents, "".join(run)) for accents, run in runs)
    return "".join(run for accents, run in pieces if not accents or not _is_piled(run))


def _clean(text: str) -> tuple[str, bool]:
    """Returns what the fonts can draw of the text, and whether that includes all its letters."""
    text = unicodedata.normalize("NFC", _without_piled_accents(text[: 20 * _LONGEST]))
    kept, whole = " ", True
    for character in "".join(map(_plain, text[:_LONGEST])):
        if character in _JOINERS:
            # A joiner matters only inside a shaped word or an emoji.
            if kept[-1] not in " " + _JOINERS and not is_simple(kept[-1]):
                kept += character
        elif character == " " or has_glyph(character):
            kept += character
        elif character.isalnum():
            whole = False
    # Dropping a character can bring two piles of accents together.
    return " ".join(_without_piled_accents(kept).split()), whole


def drawable(text: str) -> str:
    """Returns the text on one line, less whatever would draw as a box or spill out of that line."""
    if text.isascii() and text.isprintable():
        return " ".join(text[:_LONGEST].split())
    return _clean(text)[0]


def _can_be_a_name(character: str) -> bool:
    """Whether the character is a letter, a digit or an emoji."""
    return character.isalnum() or (unicodedata.category(character) == "So" and character > "\u2300")


@lru_cache(maxsize=256)
def drawable_name(names: tuple[str, ...]) -> str:
    """Returns the first name that loses no letter, or else what is left of the last."""
    name = ""
    for candidate in names:
        name, whole = _clean(candidate)
        if whole and any(map(_can_be_a_name, name)):
            break
    # A name in both directions reads as its first letter does, and a sentence from the left.
    ways = [way for way in map(unicodedata.bidirectional, name) if way in ("L", "R", "AL")]
    return _RIGHT_TO_LEFT + name if "L" in ways and ways[0] != "L" else name
