"""The stored form of a match's state, events, clock and review: JSON objects keyed by field name.

Field and event names are part of the file format. Renaming one needs a migration.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any, get_args

from bot.engine.grading import Choice, Decision
from bot.engine.reviews import Performance, Review
from bot.rules.clock import Clock
from bot.rules.dice import Roll
from bot.rules.events import Ending, Event
from bot.rules.match import Cube, Level, Match, Phase, Resignation, Seat
from bot.rules.position import Position, Step

_EVENTS: dict[str, Callable[..., Event]] = {kind.__name__: kind for kind in get_args(Event)}


def _steps(stored: list[Any]) -> tuple[Step, ...]:
    return tuple(Step(*step) for step in stored)


# How each field that is no plain JSON value is read back.
_READERS: dict[str, Callable[[Any], object]] = {
    "bank": tuple,
    "reminded": tuple,
    "spent": tuple,
    "cube": lambda stored: Cube(**_fields(stored)),
    "declined": tuple,
    "ending": Ending,
    "level": Level,
    "owner": Seat,
    "phase": Phase,
    "position": lambda stored: Position(tuple(stored[0]), tuple(stored[1])),
    "resignation": lambda stored: Resignation(**_fields(stored)),
    "roll": lambda stored: Roll(*stored),
    "score": tuple,
    "seat": Seat,
    "steps": _steps,
    "turn": Seat,
    "winner": Seat,
    # In a review.
    "best": _steps,
    "chances": tuple,
    "choice": Choice,
    "errors": lambda stored: tuple(Decision(**_fields(each)) for each in stored),
    "game_starts": tuple,
    "match": lambda stored: Match(**_fields(stored)),
    "played": _steps,
    "players": lambda stored: tuple(Performance(**each) for each in stored),
}


def _fields(stored: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _READERS[name](value) if name in _READERS and value is not None else value
        for name, value in stored.items()
    }


def _plain(value: Any) -> object:
    fields = {name: getattr(value, name) for name in value.__slots__}
    return list(fields.values()) if isinstance(value, Roll) else fields


_write = json.JSONEncoder(default=_plain, separators=(",", ":")).encode


def write(state: Match | Clock | Review) -> str:
    return _write(state)


def read_clock(text: str) -> Clock:
    return Clock(**_fields(json.loads(text)))


def read_review(text: str) -> Review:
    return Review(**_fields(json.loads(text)))


def read_match(text: str) -> Match:
    return Match(**_fields(json.loads(text)))


def write_events(events: Iterable[Event]) -> str:
    return _write([(type(event).__name__, event) for event in events])


def read_events(entries: Iterable[str]) -> list[Event]:
    return [
        _EVENTS[kind](**_fields(stored)) for entry in entries for kind, stored in json.loads(entry)
    ]
