"""Finished boards from random games, beside encoding alone and GNU Backgammon's export.

Run it with `python -m benchmarks.pictures`.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from bot.rules import Roll, legal_plays
from bot.rules.position import CHECKERS, OFF, START, Side, pips
from render.board import compose, encode
from render.scene import Arrow, Colour, Cube, Die, Player, Scene

WARM_UP = 50
BOARDS = 300
EXPORTS = 12


@dataclass(frozen=True, slots=True)
class Cost:
    milliseconds: float
    size: float


def _player(game: int, colour: Colour, checkers: Side) -> Player:
    return Player((f"{colour.name.title()} {game}",), colour, checkers, f"{pips(checkers)} pips")


def played_scenes(random: Random) -> Iterator[Scene]:
    """Turn after turn of random games, each with the arrows of the play before it."""
    for game in count():
        position, mover, waiter = START, Colour.WHITE, Colour.BLACK
        arrows: tuple[Arrow, ...] = ()
        while position.opponent[OFF] < CHECKERS:
            roll = Roll(random.randint(1, 6), random.randint(1, 6))
            yield Scene(
                bottom=_player(game, mover, position.mover),
                top=_player(game, waiter, position.opponent),
                dice=tuple(Die(value, mover) for value in roll.dice),
                cube=Cube(1),
                arrows=arrows,
                home="Home",
                note="7-point match",
            )
            plays = legal_plays(position, roll)
            steps = random.choice(plays).steps if plays else ()
            arrows = tuple(Arrow(mover, step.start, step.end, step.hit) for step in steps)
            position, mover, waiter = position.after(*steps).swapped(), waiter, mover


def measure_boards() -> tuple[Cost, Cost]:
    """The median cost of a whole board and of its encoding. No scene is drawn twice."""
    whole, encoding, sizes = [], [], []
    for scene in islice(played_scenes(Random(1)), WARM_UP + BOARDS):
        started = perf_counter()
        image = compose(scene)
        composed = perf_counter()
        sizes.append(len(encode(image)))
        finished = perf_counter()
        whole.append(1000 * (finished - started))
        encoding.append(1000 * (finished - composed))
    size = median(sizes[WARM_UP:])
    return Cost(median(whole[WARM_UP:]), size), Cost(median(encoding[WARM_UP:]), size)


def measure_gnubg() -> Cost | None:
    """The cost of one 972×738 export, less start-up, or None if it is not installed."""
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if program is None:
        return None
    with tempfile.TemporaryDirectory() as folder:

        def seconds(exports: int) -> float:
            script = "set export png size 9\nset player 0 human\nnew game\n"
            script += "".join(f"export position png {n}.png\n" for n in range(exports))
            started = perf_counter()
            subprocess.run(
                [program, "--tty", "--quiet", "--no-rc"],
                input=script.encode(),
                cwd=folder,
                env=os.environ | {"HOME": folder},
                capture_output=True,
                check=True,
            )
            return perf_counter() - started

        start_up = min(seconds(0) for _ in range(2))
        each = (seconds(EXPORTS) - start_up) / EXPORTS
        return Cost(1000 * each, Path(folder, "0.png").stat().st_size)


def main() -> None:
    board, encoding = measure_boards()
    print(f"A finished board: {board.milliseconds:.1f} ms, {board.size / 1000:.0f} KB")
    ratio = board.milliseconds / encoding.milliseconds
    print(f"Encoding alone: {encoding.milliseconds:.1f} ms; the board takes {ratio:.2f}× that")
    if gnubg := measure_gnubg():
        print(
            f"GNU Backgammon: {gnubg.milliseconds:.0f} ms, {gnubg.size / 1000:.0f} KB; "
            f"the board is {gnubg.milliseconds / board.milliseconds:.1f}× as fast, "
            f"in 1/{gnubg.size / board.size:.1f} of the bytes"
        )
    else:
        print("GNU Backgammon is not installed.")


if __name__ == "__main__":
    main()
