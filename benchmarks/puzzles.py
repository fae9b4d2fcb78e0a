"""Whether GNU Backgammon at 2-ply finds the same best answer to our puzzles.

Run it with `python -m benchmarks.puzzles`.
"""

import re
import time
from dataclasses import replace
from itertools import count
from statistics import median

from benchmarks.gnubg import gnubg
from benchmarks.strength import judge
from bot.engine import puzzles, sage
from bot.engine.grading import Choice
from bot.engine.puzzles import Puzzle
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.rules.match import Match, Phase

PUZZLES = 60
TARGET = 57
CUBE_EVERY = 4


def found_puzzles() -> tuple[list[Puzzle], list[float]]:
    """With the seconds that each search took, whether or not it found one."""
    seeds, found, seconds = count(), list[Puzzle](), list[float]()
    while len(found) < PUZZLES:
        began = time.process_time()
        puzzle = puzzles.find(next(seeds), cube=len(found) % CUBE_EVERY == 0)
        seconds.append(time.process_time() - began)
        found += filter(None, [puzzle])
    return found, seconds


def cube_action(match: Match) -> Choice:
    answer = gnubg(
        "set threads 1",
        "set player 0 human",
        "set beavers 0",
        "set evaluation cubedecision evaluation plies 2",
        f"set gnubgid {write_gnubg_id(replace(match, phase=Phase.ROLL))}",
        "hint",
    )
    no_double, take, drop = (
        float(re.findall(rf"\d\. {action} +([-+][\d.]+)", answer)[0])
        for action in ("No (?:re)?double", "(?:Red|D)ouble, take", "(?:Red|D)ouble, pass")
    )
    if match.phase is Phase.DOUBLED:
        return Choice.TAKE if take <= drop else Choice.PASS
    return Choice.DOUBLE if min(take, drop) > no_double else Choice.NO_DOUBLE


def main() -> None:
    sage.warm_up()
    found, seconds = found_puzzles()
    cubes = [each for each in found if each.is_cube]
    plays = [each for each in found if not each.is_cube]
    missed = [each for each in cubes if cube_action(each.match) is not each.options[0].choice]
    for puzzle, equities in zip(plays, judge([each.match for each in plays]), strict=True):
        ours = puzzle.match.position.after(*puzzle.options[0].steps)
        if equities[ours] < max(equities.values()):
            missed.append(puzzle)
    for puzzle in missed:
        print(f"disagrees: {write_gnubg_id(puzzle.match)}, with our lead of {puzzle.lead}")
    agreed = PUZZLES - len(missed)
    print(
        f"{agreed} of {PUZZLES} agree ({len(cubes)} are cube decisions); {len(seconds)} searches,"
        f" median {median(seconds):.2f} s, worst {max(seconds):.2f}"
    )
    if agreed < TARGET:
        raise SystemExit(f"MISSED: at least {TARGET} must agree.")


if __name__ == "__main__":
    main()
