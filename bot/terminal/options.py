"""A slash command's options, typed without Discord's help."""

import re

from bot.app.matches.terms import Terms
from bot.rules.match import MAX_LENGTH, Level

_LEVELS = {level.name.lower(): level for level in Level} | {"": Level.SINGLE}
_TERM = re.compile(
    r"\s*(?:(?:length\b[:= ]*)?(?P<length>\d{1,2})\b"
    r"|(?P<cube>cube)\b(?:[:= ]*(?:true|yes|on|(?P<no>false|no|off))\b)?)"
)


def read_level(text: str) -> Level | None:
    return _LEVELS.get(re.sub(r"^level[:= ]*", "", text))


def read_terms(text: str, usual: Terms) -> Terms | None:
    """Such as `length:5 cube:false`, `5` or `cube`. None when it is something else."""
    if not text:
        return usual
    length, cube, at = None, None, 0
    while at < len(text):
        if (term := _TERM.match(text, at)) is None:
            return None
        if term["cube"]:
            cube = not term["no"]
        else:
            length = int(term["length"])
        at = term.end()
    if length is not None and not 1 <= length <= MAX_LENGTH:
        return None
    return Terms.asked_for(length, cube, usual.rated, usual.clock)
