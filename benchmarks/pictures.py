"""Finished boards from random games, beside GNU Backgammon's export."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.gnubg import gnubg
from benchmarks.rows import Row
from bot.presenter.positions import scenes
from bot.presenter.wording import Wording
from bot.rules.events import Played
from render.board.picture import draw_board
from render.scene import Scene
from tests.games import random_match

ROUNDS = 5
BOARDS = 100
EXPORTS = 10


def _played_scenes() -> Iterator[Scene]:
    """Turn after turn, each with the arrows of the play before it. None is drawn twice."""
    for seed in range(100):
        names = [(f"Alexandra {seed}",), (f"Benjamin {seed}",)]
        for match, events in random_match(seed, 3, True):
            if plays := [event for event in events if isinstance(event, Played)]:
                scene = scenes.match_scene(Wording(), match, names, match.actor)
                yield replace(scene, arrows=scenes.arrows(plays[-1].seat, plays[-1].steps))


def _export(folder: str) -> float:
    """The milliseconds of one 972×738 export, less the program's start-up."""

    def seconds(exports: int) -> float:
        began = perf_counter()
        commands = [f"export position png {folder}/{n}.png" for n in range(exports)]
        gnubg("set export png size 9", "set player 0 human", "new game", *commands)
        return perf_counter() - began

    return 1000 * (seconds(EXPORTS) - seconds(0)) / EXPORTS


def measure() -> Iterator[Row]:
    played, whole, sizes, exports = _played_scenes(), [], [], []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(ROUNDS):
            for scene in list(islice(played, BOARDS)):
                began = perf_counter()
                sizes.append(len(draw_board(scene)) / 1000)
                whole.append(1000 * (perf_counter() - began))
            exports.append(_export(folder))
        exported = Path(folder, "0.png").stat().st_size / 1000
    board = median(whole)
    yield Row(
        "Boards a second, beside GNU Backgammon",
        1000 / board,
        1000 / median(exports),
        "/s",
        at_least=12,
    )
    yield Row(
        "A board's size, beside GNU Backgammon's", median(sizes), exported, "KB", at_most=1 / 8
    )
