"""A review as rows, and back. It grows with the match, so callers run it in a thread."""

from dataclasses import replace

from bot.app.core import codec
from bot.engine.grading import Choice, Decision
from bot.engine.reviews import Review
from bot.engine.verdicts import SMALLEST_ERROR
from data.study.reviews import DecisionRow


def split(review: Review) -> tuple[str, list[DecisionRow]]:
    """Returns the summary, and the decisions."""
    rows = [
        DecisionRow(
            rank,
            is_error=rank <= len(review.errors),
            seat=int(decision.match.actor),
            is_cube=decision.choice is not Choice.PLAY,
            body=codec.write(decision),
        )
        for rank, decision in enumerate((*review.errors, *review.inaccuracies), 1)
    ]
    return codec.write(replace(review, errors=(), inaccuracies=())), rows


def join(summary: str, bodies: tuple[str, ...]) -> Review:
    decisions = [codec.read(body, Decision) for body in bodies]
    return replace(
        codec.read(summary, Review),
        errors=tuple(each for each in decisions if each.loss >= SMALLEST_ERROR),
        inaccuracies=tuple(each for each in decisions if each.loss < SMALLEST_ERROR),
    )
