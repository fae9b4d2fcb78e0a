"""Finds the position in whatever someone pasted, and refuses one that cannot arise."""

import re
from urllib.parse import unquote

from bot.records.errors import Impossible
from bot.records.gnubg_id import read_gnubg_id
from bot.records.xgid import read_xgid
from bot.rules.errors import BadPosition, Fault
from bot.rules.match import Match, Phase
from bot.rules.position import CHECKERS, OFF

MAX_PASTE = 2000

# Phones turn two hyphens into a dash, and chat adds invisible characters.
_TYPOGRAPHY = str.maketrans({"—": "--", "–": "-", "−": "-", "\u200b": "", "\\": ""})
# Discord's bold, italics, spoilers and the like, which may wrap a label or any part of an ID.
_FORMATTING = re.compile(r"[*_~|`]+")
_XGID = re.compile(r"(?:XGID[\s=:>]*)?([-a-z]{20,32}(?::[-0-9DBR]+){2,})|XGID", re.IGNORECASE)
_WORD = r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{%s}(?![A-Za-z0-9+/])"
_POSITION_ID, _MATCH_ID = re.compile(_WORD % 14), re.compile(_WORD % 12)
_PROMISES_MATCH_ID = re.compile(r"(?i:match ?id)|[A-Za-z0-9+/]{14} *: *\w")


def read_id(text: str) -> Match:
    """An XGID or a GNU Backgammon ID, with any labels or quotes around it. Raises BadPosition."""
    if len(text) > MAX_PASTE:
        raise BadPosition(Fault.ID_UNREADABLE)
    text = unquote(text).translate(_TYPOGRAPHY)
    if xgid := _XGID.search(_FORMATTING.sub("", text)):
        return _possible(read_xgid(xgid[1] or ""))
    text = _FORMATTING.sub(" ", text)
    position_id, match_id = (_likeliest(pattern, text) for pattern in (_POSITION_ID, _MATCH_ID))
    if position_id is None:
        raise BadPosition(Fault.ID_UNREADABLE)
    if match_id is None and _PROMISES_MATCH_ID.search(text):
        raise BadPosition(Impossible.ID_BAD_MATCH_ID)
    return _possible(read_gnubg_id(position_id, match_id))


def _likeliest(pattern: re.Pattern[str], text: str) -> str | None:
    """An ordinary word, such as "Championship", can be as long as an ID."""
    found: list[str] = pattern.findall(text)
    return next((each for each in found if not re.fullmatch("[A-Za-z][a-z]+", each)), None)


def _possible(match: Match) -> Match:
    if match.position.mover[OFF] == match.position.opponent[OFF] == CHECKERS:
        raise BadPosition(Impossible.ID_EMPTY)
    if 0 < match.length <= max(match.score):
        raise BadPosition(Impossible.ID_BAD_SCORE, n=match.length)
    turned = match.cube.value > 1 or match.phase is Phase.DOUBLED
    if match.crawford and (turned or match.length - 1 not in match.score):
        raise BadPosition(Impossible.ID_BAD_CRAWFORD)
    if match.phase is Phase.DOUBLED and match.cube.owner is match.turn.other:
        raise BadPosition(Impossible.ID_BAD_DOUBLE)
    return match
