"""Tells a name that can be seen from one that only takes up characters."""

import re
import unicodedata
from functools import lru_cache
from itertools import dropwhile

# Controls, format characters, surrogates, spaces, and accents with no letter to sit on.
_UNSEEN_CATEGORIES = {"Cc", "Cf", "Cs", "Zs", "Zl", "Zp", "Mn", "Me"}
# Letters and symbols that draw nothing (Hangul fillers, the empty Braille cell, the null
# notehead), and the ranges that Unicode reserves for more invisible characters.
_EMPTY_GLYPHS = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_UNCOUNTED_MARKS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
_GNUBG_BYTES = 31


def _unseen(character: str) -> bool:
    category = unicodedata.category(character)
    return category in _UNSEEN_CATEGORIES or bool(_EMPTY_GLYPHS.match(character))


def is_blank(name: str) -> bool:
    return all(map(_unseen, name))


def from_first_visible(name: str) -> str:
    """Drops a name's invisible beginning, so that cutting it short leaves something to see."""
    return "".join(dropwhile(_unseen, name))


def visible_name(name: str, username: str, user_id: int | None = None) -> str:
    """Returns the first name that can be seen, or a stand-in that suits every language."""
    for candidate in (name, username):
        if not is_blank(candidate):
            return candidate
    return "?" if user_id is None else f"ID {user_id % 10_000:04}"


@lru_cache(maxsize=1024)
def likeness(name: str) -> str:
    """Returns what two names share if a reader would confuse them.

    Case, spacing, decorative alphabets and emoji do not count, and a picture may drop the last two.
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = (each for each in folded if unicodedata.category(each)[0] in "LMN")
    return _UNCOUNTED_MARKS.sub("", "".join(letters)) or folded


def fits_gnubg(name: str) -> bool:
    return len(name.encode(errors="ignore")) <= _GNUBG_BYTES


def gnubg_name(name: str) -> str:
    """Returns the name on one line, cut to as much as GNU Backgammon keeps."""
    words = from_first_visible(" ".join(re.sub(r"[\x00-\x1f]", " ", name).split()))
    return words.encode(errors="ignore")[:_GNUBG_BYTES].decode(errors="ignore").strip()
