"""Reads someone's answer to a question about a position, typed or tapped."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum, auto

from bot.engine.grading import Choice
from bot.engine.puzzles import Answer
from bot.rules.drafts import Draft
from bot.rules.errors import Fault, Refusal
from bot.rules.match import Match, Phase
from bot.rules.typed.parsing import MAX_PLAY_LENGTH, parse_play

Given = str | Choice | Iterable[tuple[int, int]]
"""Typed text, a cube button's choice, or each step's starting point and die."""

_WORDS = {
    Choice.DOUBLE: "d, double, redouble, double take, double pass, "
    "doblar, doblo, dobla, doble, redoblar, dobrar, dobro, dobra, dobre, redobrar",
    Choice.NO_DOUBLE: "nd, no double, no redouble, dont double, do not double, roll, too good, "
    "no doblar, no doblo, no doble, non dobrar, non dobro, non dobre, tirar, tiro, tira",
    Choice.TAKE: "t, take, accept, aceptar, acepto, acepta",
    Choice.PASS: "p, pass, drop, rechazar, rechazo, rechaza, rexeitar, rexeito, rexeita, "
    "pasar, paso",
}
_CHOICES = {
    word.replace(" ", ""): choice for choice, words in _WORDS.items() for word in words.split(",")
}


class Misfit(StrEnum):
    """An answer to another kind of question than the one asked."""

    ANSWER_WITH_PLAY = auto()
    ANSWER_DOUBLE_OR_NOT = auto()
    ANSWER_TAKE_OR_PASS = auto()


def cube_choices(match: Match) -> tuple[Choice, Choice]:
    if match.phase is Phase.DOUBLED:
        return Choice.TAKE, Choice.PASS
    return Choice.NO_DOUBLE, Choice.DOUBLE


def read(match: Match, given: Given) -> Answer:
    """A legal answer. Raises Refusal, which for a play may be an AmbiguousPlay."""
    choice = given if isinstance(given, Choice) else _named(given)
    if match.roll is None:
        if choice and choice in cube_choices(match):
            return choice
        doubled = match.phase is Phase.DOUBLED
        raise Refusal(Misfit.ANSWER_TAKE_OR_PASS if doubled else Misfit.ANSWER_DOUBLE_OR_NOT)
    if choice:
        raise Refusal(Misfit.ANSWER_WITH_PLAY, roll=match.roll)
    if isinstance(given, str):
        return parse_play(match.position, match.roll, given)
    return Draft.of(match.position, match.roll, given).play()


def draft(match: Match, moves: Iterable[tuple[int, int]]) -> Draft:
    """Raises Refusal."""
    if match.roll is None:
        raise Refusal(Fault.BAD_DRAFT)
    return Draft.of(match.position, match.roll, moves)


def _named(given: Given) -> Choice | None:
    if not isinstance(given, str) or len(given) > MAX_PLAY_LENGTH:
        return None
    return _CHOICES.get(re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", given).casefold()))
