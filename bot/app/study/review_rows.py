"""A review as rows, and back. It grows with the match, so callers run it in a thread."""

import json
from collections.abc import Iterable
from dataclasses import replace

from bot.app.core import codec
from bot.engine.grading import Choice, Decision
from bot.engine.reviews import Review
from bot.engine.verdicts import SMALLEST_ERROR
from bot.records.record import Remark
from data.study.reviews import DecisionRow

_dump = json.JSONEncoder(separators=(",", ":")).encode


def split(review: Review) -> tuple[str, list[DecisionRow]]:
    """Returns the summary, and the decisions."""
    rows = [
        DecisionRow(
            rank,
            is_error=rank <= len(review.errors),
            seat=int(decision.match.actor),
            is_cube=decision.choice is not Choice.PLAY,
            body=_dump(codec.to_row(decision)),
        )
        for rank, decision in enumerate((*review.errors, *review.inaccuracies), 1)
    ]
    return codec.write(replace(review, errors=(), inaccuracies=())), rows


def join(summary: str, bodies: tuple[str, ...]) -> Review:
    decisions = [read_decision(body) for body in bodies]
    return replace(
        codec.read_review(summary),
        errors=tuple(each for each in decisions if each.loss >= SMALLEST_ERROR),
        inaccuracies=tuple(each for each in decisions if each.loss < SMALLEST_ERROR),
    )


def read_decision(body: str) -> Decision:
    return codec.from_row(json.loads(body), Decision)


def write_remarks(remarks: Iterable[Remark]) -> str:
    return _dump([codec.to_row(remark) for remark in remarks])


def read_remarks(text: str) -> list[Remark]:
    return [codec.from_row(fields, Remark) for fields in json.loads(text)]
