"""Redraws the pictures in docs/pictures. Run it with `make pictures`."""

from dataclasses import replace
from pathlib import Path

from bot.presenter import scenes
from bot.presenter.voice import Voice
from bot.rules import Roll, parse_play
from bot.rules.events import Played, evolve
from bot.rules.match import Cube, Match, Seat
from render.board import draw_board
from render.scene import Scene

FOLDER = Path(__file__).parent / "pictures"
NAMES = [("White",), ("Black",)]
GAME = [
    (Roll(3, 1), "8/5 6/5"),
    (Roll(6, 4), "24/18 13/9"),
    (Roll(6, 1), "13/7* 8/7"),
    (Roll(4, 3), "bar/21 24/21"),
    (Roll(5, 2), "24/22 13/8"),
    (Roll(6, 5), "9/3* 8/3"),
]


def sample_scene() -> Scene:
    match = Match(has_cube=True)
    for roll, text in GAME:
        played = Played(match.turn, roll, parse_play(match.position, roll, text).steps, False)
        match = evolve(match, played)
    match = replace(match, roll=Roll(5, 2), cube=Cube(2, Seat.CHALLENGER))
    scene = scenes.match_scene(Voice(), match, NAMES, match.turn)
    return replace(scene, arrows=scenes.arrows(played.seat, played.steps))


def main() -> None:
    (FOLDER / "board.png").write_bytes(draw_board(sample_scene()))


if __name__ == "__main__":
    main()
