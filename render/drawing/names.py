"""Making what people call themselves safe to draw with one font."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from render.drawing.fonts import has_glyph

_LONGEST = 120
"""More characters than fit on any line, which bounds the work on the rest."""
_MOST_ACCENTS = 2
_BOXED_LETTER = re.compile(r"NEGATIVE \w+ LATIN CAPITAL LETTER (\w)")


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if category[0] == "C" or category == "Me" or name.startswith("VARIATION SELECTOR"):
        return ""
    if has_glyph(character):
        return character
    # Unicode gives plain forms for the other decorative alphabets, but not for these.
    if boxed := _BOXED_LETTER.fullmatch(name):
        return boxed[1]
    if category == "So" and "LATIN" not in name:
        return ""  # An emoji, though some would normalise to ideographs.
    return unicodedata.normalize("NFKC", character)


def _without_piled_accents(text: str) -> str:
    runs = groupby(text, lambda character: unicodedata.category(character) == "Mn")
    pieces = ((accents, "".join(run)) for accents, run in runs)
    return "".join(run for accents, run in pieces if not accents or len(run) <= _MOST_ACCENTS)


def _clean(text: str) -> tuple[str, bool]:
    """Returns what the font can draw of the text, and whether that includes all its letters."""
    text = unicodedata.normalize("NFC", _without_piled_accents(text[: 20 * _LONGEST]))
    plain = "".join(map(_plain, text[:_LONGEST]))
    missing = {character for character in plain if character != " " and not has_glyph(character)}
    # Dropping a character can bring two piles of accents together.
    kept = _without_piled_accents("".join(each for each in plain if each not in missing))
    return " ".join(kept.split()), not any(character.isalnum() for character in missing)


def drawable(text: str) -> str:
    """Returns the text on one line, less whatever would draw as a box or spill out of that line."""
    if text.isascii() and text.isprintable():
        return " ".join(text[:_LONGEST].split())
    return _clean(text)[0]


@lru_cache(maxsize=256)
def drawable_name(names: tuple[str, ...]) -> str:
    """Returns the first name that loses no letter, or else what is left of the last."""
    name = ""
    for candidate in names:
        name, whole = _clean(candidate)
        if whole and any(character.isalnum() for character in name):
            break
    return name
