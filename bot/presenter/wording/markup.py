"""Keeps what people wrote from being read as Discord markup."""

import re
import unicodedata
from functools import lru_cache

from bot.records.names import is_blank

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]():-]")
# A backslash does not stop a mention or a link, but a zero-width space does.
_LIVE = re.compile(r"(@|/|\.(?=\w))")
_OWN_MARKUP = re.compile(r"\\(.)|\*\*|[`\u200b\u2068\u2069]|^(?:-#|###) ", re.MULTILINE)
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Returns the text on one line, with nothing that steers a terminal or reverses writing."""
    text = _DIRECTION_CONTROLS.sub("", text)
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


def verbatim(value: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(str(value)))


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    if text.strip() and is_blank(text):
        return "?"
    text = _LIVE.sub("\\1\u200b", verbatim(text))
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"\u2068{text}\u2069"
    return text


def plain(markup: str) -> str:
    """Turns our own markup into bare text, for alt text, pictures and button labels."""
    return _OWN_MARKUP.sub(lambda found: found[1] or "", markup)
