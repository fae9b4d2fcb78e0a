"""Finds the position in whatever someone pasted, and refuses one that cannot arise."""

import re
from urllib.parse import unquote

from bot.records.errors import PositionCause
from bot.records.ids.gnubg_id import read_gnubg_id
from bot.records.ids.ogid import read_ogid
from bot.records.ids.snowie import find_snowie
from bot.records.ids.xgid import read_xgid
from bot.rules.errors import BadPosition, RuleCause
from bot.rules.match import Match, Phase
from bot.rules.position import CHECKERS, OFF, Position

SEARCHED = 50_000
"""The characters of a paste that are looked at, which bounds the time that it takes."""

# Phones turn two hyphens into a dash, chat adds invisible characters, and `:-1:` names an emoji.
_TYPOGRAPHY = str.maketrans(
    {"—": "--", "–": "-", "−": "-", "‑": "-", "👎": ":-1:"}
    | dict.fromkeys("\\\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)
# Discord's bold, italics, spoilers and the like, which may wrap a label or any part of an ID.
_FORMATTING = re.compile(r"[*_~|`]+")
_XGID = re.compile(r"(?:XGID[\s=:>]{0,9}|(?<![-a-z]))([-a-z]{20,32}(?::[-0-9DBR]+){2,})", re.I)
_OGID = re.compile(
    r"(?<![^\W_])(?:[0-9a-z]{0,30}:){2}[BWND?][0-9]{1,2}[OTPN](?::[0-9A-Za-z]{0,8})*"
)
_CUT_SHORT = {
    PositionCause.ID_BAD_XGID: re.compile(r"XGID\s*[=:]", re.I),
    PositionCause.ID_BAD_OGID: re.compile(r"OGID\s*[=:]", re.I),
}

_DIGIT = "[A-Za-z0-9+/]"
_POSITION_ID = re.compile(rf"(?<!{_DIGIT}){_DIGIT}{{14}}(?!{_DIGIT})")
_MATCH_ID = re.compile(rf"(?<!{_DIGIT}){_DIGIT}{{12}}(?!{_DIGIT})")
_LABELLED_POSITION = re.compile(rf"(?i:position ?id)[\s=:]{{1,40}}({_POSITION_ID.pattern})")
_LABELLED_MATCH = re.compile(rf"(?i:\bmatch ?id\b)[\s=:]*({_DIGIT}*)")
_JOINED_MATCH = re.compile(rf"=* *: *({_DIGIT}+)")
_PAIR = re.compile(rf"({_POSITION_ID.pattern}):{_MATCH_ID.pattern}")
_ORDINARY_WORD = re.compile("[A-Za-z][a-z]+")


def read_id(text: str) -> Match:
    if match := find_id(text):
        return match
    raise BadPosition(RuleCause.ID_UNREADABLE)


def find_id(text: str) -> Match | None:
    """Returns a position from any text. Raises BadPosition for a faulty one.

    It looks for an XGID, an OGID, Snowie text and a GNU Backgammon ID, in that order, and takes
    the first of the first form that it finds.
    """
    text = unquote(text[:SEARCHED]).translate(_TYPOGRAPHY)
    joined, spaced = _FORMATTING.sub("", text), _FORMATTING.sub(" ", text)
    if xgid := _XGID.search(joined):
        return possible(read_xgid(xgid[1]))
    # Before GNU Backgammon's, since a side of 14 checkers is as long as its position ID.
    if ogid := _OGID.search(joined):
        return possible(read_ogid(ogid[0]))
    if snowie := find_snowie(joined):
        return possible(snowie)
    if position_id := _position_id(spaced):
        return possible(read_gnubg_id(position_id, _match_id(spaced, position_id)))
    for flaw, label in _CUT_SHORT.items():
        if label.search(joined):
            raise BadPosition(flaw)
    return None


def _position_id(text: str) -> str | None:
    """Finds the position ID. One with no label must be valid, since a word can be as long."""
    words = _words(_POSITION_ID, text)
    labelled = [each for each in _LABELLED_POSITION.findall(text) if each in words]
    # Failing those, one that was surely meant as an ID, so that its fault can be named.
    meant = iter([text.strip()] if text.strip() in words else _PAIR.findall(text))
    return next(iter(labelled), None) or next(filter(_is_position, words), next(meant, None))


def _is_position(word: str) -> bool:
    try:
        return Position.from_id(word).id == word
    except BadPosition:
        return False


def _match_id(text: str, position_id: str) -> str | None:
    before, _, after = text.partition(position_id)
    promised = (
        _JOINED_MATCH.match(after)
        or _LABELLED_MATCH.search(after)
        or _LABELLED_MATCH.search(before)
    )
    if promised:
        if not _MATCH_ID.fullmatch(promised[1]):
            raise BadPosition(PositionCause.ID_BAD_MATCH_ID)
        return promised[1]
    # The high bits of the length and of each score are zeros, and so are the last bits.
    words = [*_words(_MATCH_ID, after), *reversed(_words(_MATCH_ID, before))]
    return next((each for each in words if re.search("A.{4}A.[A-H]$|AA", each)), None)


def _words(pattern: re.Pattern[str], text: str) -> list[str]:
    found = dict.fromkeys(pattern.findall(text))
    return [each for each in found if not _ORDINARY_WORD.fullmatch(each)]


def possible(match: Match) -> Match:
    """Returns the match, or raises BadPosition if no game could reach it."""
    if match.position.mover[OFF] == match.position.opponent[OFF] == CHECKERS:
        raise BadPosition(PositionCause.ID_EMPTY)
    if 0 < match.length <= max(match.score):
        raise BadPosition(PositionCause.ID_BAD_SCORE, n=match.length)
    turned = match.cube.value > 1 or match.phase is Phase.DOUBLED
    if match.crawford and (turned or match.length - 1 not in match.score):
        raise BadPosition(PositionCause.ID_BAD_CRAWFORD)
    if match.phase is Phase.DOUBLED and match.cube.owner is match.turn.other:
        raise BadPosition(PositionCause.ID_BAD_DOUBLE)
    return match
