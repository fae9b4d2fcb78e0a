"""Our legal plays beside `bgsage`'s native generator."""

import time
from collections.abc import Callable, Iterator
from importlib import import_module

from benchmarks.rows import Row
from bot.engine.sage import board
from bot.rules import Position, Roll, legal_plays
from tests import cases


def measure() -> Iterator[Row]:
    found = cases.load("legal-plays.jsonl", cases.SHARED if cases.SHARED.is_dir() else cases.HERE)
    ours = [(Position.from_id(case["position"]), Roll(*case["dice"])) for case in found]
    theirs = [(board(position), roll.first, roll.second) for position, roll in ours]
    native = import_module("bgbot_cpp").possible_moves

    def rate(generate: Callable[..., object], inputs: list[tuple[object, ...]]) -> float:
        began = time.perf_counter()
        for arguments in inputs:
            generate(*arguments)
        return len(inputs) / (time.perf_counter() - began) / 1000

    rates = [(rate(legal_plays, ours), rate(native, theirs)) for _ in range(15)]
    best, native_best = map(max, zip(*rates, strict=True))
    yield Row(f"Legal plays, {len(found)} positions", best, native_best, "1000/s", at_least=0.3)
