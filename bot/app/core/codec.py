"""The stored form of a match's state, events, clock and review: JSON objects keyed by field name.

Field and event names are part of the file format, so a new field needs a default, by which what
was stored without it is read. `tests/released` has samples.
"""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar, get_args

from cattrs import Converter

from bot.rules.clock import Clock
from bot.rules.dice import Roll
from bot.rules.events import Event
from bot.rules.match import Match
from bot.rules.position import Position

T = TypeVar("T")

_EVENTS: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}

_converter = Converter(detailed_validation=False)
_converter.register_unstructure_hook(Roll, lambda roll: (roll.first, roll.second))
_converter.register_structure_hook(Roll, lambda dice, _: Roll(*dice))
# Every move converts a position, and its 52 counts need no visit each.
_converter.register_unstructure_hook(Position, tuple)
_converter.register_structure_hook(Position, lambda sides, _: Position(*map(tuple, sides)))
# Whole seconds stay whole, so that what is read is written back the same.
_converter.register_structure_hook(float, lambda number, _: +number)

_dump = json.JSONEncoder(separators=(",", ":")).encode


def write(state: object) -> str:
    return _dump(_converter.unstructure(state))


def read(text: str, kind: type[T]) -> T:
    return _converter.structure(json.loads(text), kind)


def from_row(row: Mapping[str, Any], kind: type[T]) -> T:
    """Reads a row into a value whose fields are named after the table's columns."""
    return _converter.structure(row, kind)


def to_row(value: object) -> dict[str, Any]:
    row: dict[str, Any] = _converter.unstructure(value)
    return row


# A table is loaded several times in a turn, and again for each tap.
@lru_cache(maxsize=64)
def read_clock(text: str) -> Clock:
    return read(text, Clock)


@lru_cache(maxsize=64)
def read_match(text: str) -> Match:
    return read(text, Match)


def write_events(events: Iterable[Event]) -> str:
    return _dump([(type(event).__name__, _converter.unstructure(event)) for event in events])


def read_events(entries: Iterable[str]) -> list[Event]:
    return [event for entry in entries for event in _read_entry(entry)]


# Each board reads the last dozen entries of its log, most of which the one before it read.
@lru_cache(maxsize=512)
def _read_entry(entry: str) -> tuple[Event, ...]:
    return tuple(_converter.structure(fields, _EVENTS[kind]) for kind, fields in json.loads(entry))
