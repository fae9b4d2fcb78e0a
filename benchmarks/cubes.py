"""Our cube verdicts against reference values, and random short bear-offs against GNU Backgammon's.

Run it with `python -m benchmarks.cubes`.

It counts the verdicts whose double or answer loses more than 0.01. Outside bear-offs the reference
is itself a search, and so may be wrong too.
"""

import json
import re
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.gnubg import gnubg
from bot.engine import sage
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.pasted_ids import read_id
from bot.rules.match import Cube, Match, Seat
from bot.rules.position import HOME, Position, Side, pips, side

REFERENCES = Path(__file__).parent.parent / "tests/bot/engine/cube-decisions.jsonl"
BEAR_OFFS = 300
BEAR_OFF_TARGET = 0.01


class Case(NamedTuple):
    match: Match
    no_double: float
    take: float


def random_bear_offs() -> list[Case]:
    """For money, where GNU Backgammon's two-sided database is exact. Lopsided ones are left out."""
    random, matches = Random(1), list[Match]()

    def checkers() -> Side:
        points = random.choices(range(1, HOME + 1), k=random.randint(1, 6))
        return side({point: points.count(point) for point in points})

    while len(matches) < BEAR_OFFS:
        position, cube = Position(checkers(), checkers()), random.choice([Cube(), Cube(2, Seat(0))])
        if -2 <= pips(position.opponent) - pips(position.mover) <= 5:
            matches.append(Match(has_cube=True, position=position, cube=cube))
    commands = ["set player 0 human", "set beavers 0"]
    for match in matches:
        commands += [f"set gnubgid {write_gnubg_id(match)}", "hint"]
    answers = gnubg(*commands).split("Setting GNUbg ID")[1:]
    return [
        Case(match, _equity("No (?:re)?double", answer), _equity("(?:Red|D)ouble, take", answer))
        for match, answer in zip(matches, answers, strict=True)
    ]


def _equity(action: str, answer: str) -> float:
    return float(re.findall(rf"\d\. {action} +([-+][\d.]+)", answer)[0])


def loss_and_seconds(case: Case) -> tuple[float, float]:
    """The loss is that of the worse of the doubler's and the taker's choices."""
    began = time.process_time()
    verdict = sage.judge_cube(case.match)
    double = min(case.take, 1)
    doubling = max(double, case.no_double) - (double if verdict.should_double else case.no_double)
    answering = (case.take if verdict.should_take else 1) - double
    return max(doubling, answering), time.process_time() - began


def main() -> None:
    kinds = defaultdict(list, {"random bear-off": random_bear_offs()})
    for case in map(json.loads, REFERENCES.read_text().splitlines()):
        kinds[case["kind"]].append(
            Case(read_id(case["xgid"]), case["no_double"], case["double_take"])
        )
    sage.warm_up()
    missed = False
    for kind, cases in kinds.items():
        losses, seconds = zip(*map(loss_and_seconds, cases), strict=True)
        wrong = sum(loss > BEAR_OFF_TARGET for loss in losses)
        print(
            f"{kind}: {wrong} of {len(cases)} lose over {BEAR_OFF_TARGET},"
            f" the worst {max(losses):.3f};"
            f" {mean(seconds) * 1000:.0f} ms each, at most {max(seconds) * 1000:.0f}"
        )
        missed |= kind.endswith("bear-off") and wrong > 0
    if missed:
        raise SystemExit(f"MISSED: no bear-off verdict may lose more than {BEAR_OFF_TARGET}.")


if __name__ == "__main__":
    main()
