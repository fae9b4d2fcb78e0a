"""What a button does, as a value. Its ID is its verb and then its fields, joined by colons.

An ID holds all that the button needs, so it outlives the process. A verb may be retired with its
handler: a tap on it then brings up the message's current card, or says where to go. Old messages
still hold the ID, so a button whose fields change their meaning takes a new verb. Each subject has
its own taps.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import Field, dataclass, fields
from typing import Any, ClassVar, NewType, dataclass_transform

from bot.app.core.errors import Cause
from bot.app.matches.table import BoardRef
from bot.rules.errors import Refusal
from bot.rules.position import Step

Moves = NewType("Moves", tuple[tuple[int, int], ...])
"""A draft, as each step's starting point and die. An ID has a letter for the point: `n6i1`."""


def moves_of(steps: Iterable[Step]) -> Moves:
    return Moves(tuple((step.start, step.die) for step in steps))


@dataclass_transform(frozen_default=True)
class Tap:
    """Each subclass names its verb, and is made a frozen dataclass."""

    KINDS: ClassVar[dict[str, type["Tap"]]] = {}
    verb: ClassVar[str]
    _fields: ClassVar[tuple[Field[Any], ...]]

    def __init_subclass__(cls, verb: str) -> None:
        assert verb not in Tap.KINDS
        cls.verb, Tap.KINDS[verb] = verb, cls
        made: Any = dataclass(frozen=True)(cls)
        cls._fields = fields(made)

    def __str__(self) -> str:
        parts = [self.verb]
        for field in self._fields:
            parts += _WRITERS.get(field.type, _write_plain)(getattr(self, field.name))
        return ":".join(parts)

    @staticmethod
    def read(custom_id: str) -> "Tap":
        verb, *rest = custom_id.split(":")
        parts = iter(rest)
        try:
            kind: Any = Tap.KINDS[verb]
            tap: Tap = kind(*[_read(field.type, parts) for field in kind._fields])
        except (LookupError, ValueError, StopIteration):
            raise Refusal(Cause.UNKNOWN_CONTROL) from None
        return tap


def _write_plain(value: object) -> list[str]:
    return [str(int(value) if isinstance(value, int) else value)]


def _write_ref(ref: BoardRef | None) -> list[str]:
    return [str(number) for number in ref or ()]


_WRITERS: dict[object, Callable[[Any], list[str]]] = {
    BoardRef: _write_ref,
    BoardRef | None: _write_ref,
    Moves: lambda moves: ["".join(f"{chr(ord('a') + start)}{die}" for start, die in moves)],
}


def _read(kind: Any, parts: Iterator[str]) -> object:
    if kind == BoardRef | None:
        first = next(parts, None)
        return first and BoardRef(int(first), int(next(parts)))
    if kind is Tap:
        return Tap.read(":".join(parts))
    text = next(parts)
    if kind is BoardRef:
        return BoardRef(int(text), int(next(parts)))
    if kind is Moves:
        pairs = zip(text[::2], text[1::2], strict=True)
        return tuple((ord(start) - ord("a"), int(die)) for start, die in pairs)
    return kind(int(text) if issubclass(kind, int) else text)


class Cancel(Tap, verb="cancel"):
    ref: BoardRef | None = None


class Key(Tap, verb="key"):
    """A pad's key, or its Swap or Undo. Its ID stays the same for a whole turn."""

    key: int
    """A point, or else the first half of SWAP or UNDO."""
    pad: Tap
    """The tap that shows this pad's draft. It is given all the taps so far as its `moves`."""


class Done(Tap, verb="done"):
    """It holds the draft that its message shows, from which the keys go on after a restart."""

    undos: int
    swapped: bool
    play: Tap
    """The tap that commits that draft's `moves`."""
