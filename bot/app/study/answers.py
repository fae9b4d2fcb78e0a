"""Reads someone's answer to a question about a position, typed or tapped."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum, auto

from bot.engine.grading import Choice
from bot.engine.puzzles import Answer
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal, RuleCause
from bot.rules.match import Match, Phase
from bot.rules.typed.parsing import MAX_PLAY_LENGTH, parse_play

Given = str | Choice | Iterable[tuple[int, int]]
"""Typed text, a cube button's choice, or each step's starting point and die."""

# Players name both halves of a cube decision, as in "double, pass", which answers either question.
_WORDS = {
    Choice.DOUBLE: "d, double, redouble, dt, dp, double take, double pass, double drop, "
    "redouble take, redouble pass, db, double beaver, redouble beaver, yes, si, "
    "doblar, doblo, dobla, doble, redoblar, dobrar, dobro, dobra, dobre, redobrar",
    Choice.NO_DOUBLE: "nd, no double, no redouble, dont double, do not double, roll, ndt, "
    "no double take, no redouble take, too good, too good pass, too good to double, no, non, "
    "no double beaver, no redouble beaver, "
    "no doblar, no doblo, no doble, no redoblar, non dobrar, non dobro, non dobre, non redobrar, "
    "tirar, tiro, tira",
    Choice.TAKE: "t, take, accept, dt, double take, redouble take, ndt, no double take, "
    "no redouble take, aceptar, acepto, acepta, tomar, tomo",
    Choice.PASS: "p, pass, drop, dp, double pass, double drop, redouble pass, too good pass, "
    "rechazar, rechazo, rechaza, rexeitar, rexeito, rexeita, pasar, paso",
    Choice.BEAVER: "b, beaver, db, double beaver, redouble beaver, no double beaver, "
    "no redouble beaver",
}
_SPELLINGS = {choice: set(words.replace(" ", "").split(",")) for choice, words in _WORDS.items()}


class AnswerCause(StrEnum):
    """An answer to another kind of question than the one asked."""

    ANSWER_WITH_PLAY = auto()
    ANSWER_DOUBLE_OR_NOT = auto()
    ANSWER_TAKE_OR_PASS = auto()
    ANSWER_TAKE_PASS_OR_BEAVER = auto()


def cube_choices(match: Match) -> tuple[Choice, ...]:
    if match.may_beaver:
        return Choice.TAKE, Choice.PASS, Choice.BEAVER
    if match.phase is Phase.DOUBLED:
        return Choice.TAKE, Choice.PASS
    return Choice.NO_DOUBLE, Choice.DOUBLE


def read(match: Match, given: Given) -> Answer:
    """Reads a legal answer, or raises Refusal, which for a play may be an AmbiguousPlay."""
    named = {given} if isinstance(given, Choice) else _named(given)
    if match.roll is None:
        if fitting := named.intersection(cube_choices(match)):
            return fitting.pop()
        if match.may_beaver:
            raise Refusal(AnswerCause.ANSWER_TAKE_PASS_OR_BEAVER)
        doubled = match.phase is Phase.DOUBLED
        raise Refusal(
            AnswerCause.ANSWER_TAKE_OR_PASS if doubled else AnswerCause.ANSWER_DOUBLE_OR_NOT
        )
    if named:
        raise Refusal(AnswerCause.ANSWER_WITH_PLAY, roll=match.roll)
    if isinstance(given, str):
        return parse_play(match.position, match.roll, given)
    return Draft.of(match.position, match.roll, given).play()


def draft(match: Match, moves: Iterable[tuple[int, int]]) -> Draft:
    """Returns the play that these moves have built so far, or raises Refusal."""
    if match.roll is None:
        raise Refusal(RuleCause.BAD_DRAFT)
    return Draft.tapped(match.position, match.roll, moves)


def _named(given: Given) -> set[Choice]:
    if not isinstance(given, str) or len(given) > MAX_PLAY_LENGTH:
        return set()
    word = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", given).casefold())
    return {choice for choice, spellings in _SPELLINGS.items() if word in spellings}
