"""The legal plays that fit what someone has typed so far."""

from bot.rules.dice import Roll
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.notation import read_legs, simplify
from bot.rules.plays import Play, legal_plays
from bot.rules.position import Position
from bot.rules.typed.parsing import MAX_PLAY_LENGTH, AmbiguousPlay, parse_play, ways_to_make


def suggest(position: Position, roll: Roll, text: str) -> list[Play]:
    """Returns the plays that fit, in the board's order, which says nothing of their strength."""
    if len(text) > MAX_PLAY_LENGTH:
        return []
    try:
        # Enter sends the first suggestion, so a whole play must bring up itself alone.
        return [parse_play(position, roll, text)]
    except AmbiguousPlay as ambiguous:
        return ambiguous.plays
    except Refusal:
        pass
    words = simplify(text).replace("*", "").split()
    begun = _begun_by(position, roll, text)
    return [
        play
        for play in legal_plays(position, roll)
        if play.result in begun or _has_words(play, words)
    ]


def _begun_by(position: Position, roll: Roll, text: str) -> set[Position]:
    """Returns the results that can follow from the typed moves, however those are then written."""
    legs = read_legs(text)
    if legs is None or any(leg.start <= leg.end for leg in legs):
        return set()
    try:
        starts = ways_to_make(position, roll, legs)
    except Refusal:
        return set()
    drafts = [Draft(position, roll, start.steps) for start in starts]
    return {play.result for draft in drafts for play in draft.completions()}


def _has_words(play: Play, words: list[str]) -> bool:
    """Whether each typed word is one of the play's, in any order. The last may be unfinished."""
    unused = []
    for word in simplify(str(play)).replace("*", "").split():
        route, _, times = word.partition("(")
        unused += [route] * int(times[:1] or 1)
    for number, word in enumerate(words, start=1):
        route, _, times = word.partition("(")
        unfinished = number == len(words) and word == route
        for _ in range(int(times[0]) if times[:1] in set("234") else 1):
            fits = [
                each for each in unused if each == route or (unfinished and each.startswith(route))
            ]
            if not fits:
                return False
            unused.remove(fits[0])
    return True
