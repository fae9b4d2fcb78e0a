"""Redraws the pictures in docs/pictures. Run it with `make pictures`.

The turn, the team game and the start screen need what `phone.py` needs.

With `--gallery FOLDER` it draws the test positions there instead, for checking by eye.
"""

import asyncio
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from PIL import Image

from bot.app.core.parties import Party
from bot.app.tournaments.demo import play_event
from bot.groups.chouette.game import BOX, TEAM, Game, Stake
from bot.presenter.groups.chouettes.stakes import with_stakes
from bot.presenter.positions import scenes
from bot.presenter.tournaments.places.standings import every_page
from bot.presenter.wording import Wording
from bot.rules import Roll, parse_play
from bot.rules.events import Played, evolve
from bot.rules.match import Cube, Match, Seat
from bot.tournaments.competition import Format
from docs.browser_sample import draw_start_screen
from docs.samples import draw_turn, draw_vote
from render.board.layout import WIDTH
from render.board.picture import compose, draw_board
from render.charts.ranked_table import RankedRow, RankedTable, draw_ranked_table
from render.pictures import kind_of
from render.scene import Scene
from render.themes import THEMES
from tests.render.scenes import GALLERY

FOLDER = Path(__file__).parent / "pictures"
PHONE_WIDTH = 360
GAP = 12
NAMES = [("White",), ("Black",)]
GAME = [
    (Roll(3, 1), "8/5 6/5"),
    (Roll(6, 4), "24/18 13/9"),
    (Roll(6, 1), "13/7* 8/7"),
    (Roll(4, 3), "bar/21 24/21"),
    (Roll(5, 2), "24/22 13/8"),
    (Roll(6, 5), "9/3* 8/3"),
]
LEADERBOARD = RankedTable(
    "Leaderboard",
    "Backgammon · season 1",
    ("Rating", "Won–lost", "Points"),
    (
        RankedRow(1, ("Uxía",), ("1642", "58–31", "412")),
        RankedRow(2, ("Omar",), ("1588", "47–36", "305")),
        RankedRow(3, ("Priya",), ("1540?", "12–7", "61")),
        RankedRow(4, ("Tomás",), ("1471", "40–52", "268")),
        RankedRow(5, ("Greta",), ("1436?", "6–14", "23")),
    ),
)


def sample_scene() -> Scene:
    match = Match(has_cube=True)
    for roll, text in GAME:
        played = Played(match.turn, roll, parse_play(match.position, roll, text).steps, False)
        match = evolve(match, played)
    match = replace(match, roll=Roll(5, 2), cube=Cube(2, Seat.CHALLENGER))
    scene = scenes.match_scene(Wording(), match, NAMES, match.turn)
    return replace(scene, arrows=scenes.arrows(played.seat, played.steps))


def sample_chouette() -> Scene:
    names = ["Uxía", "Omar", "Priya", "Tomás", "Greta", "Kenji"]
    stakes = (
        Stake(1, value=2, owner=TEAM),
        Stake(2, value=2, owner=TEAM),
        Stake(3, follows=False, value=4, owner=BOX),
        Stake(4, follows=False, points=-1),
        Stake(5, follows=False),
    )
    board = sample_scene()
    board = replace(board, bottom=replace(board.bottom, names=(names[0],)), cube=None)
    board = replace(board, top=replace(board.top, names=("The team",)))
    parties = {number: Party(name=name) for number, name in enumerate(names)}
    return with_stakes(Wording(), Game(0, stakes), parties, board)


def sample_event(name: str, format: Format, players: int) -> bytes:
    """The first page of an event's standings, with one entrant marked."""
    (page, *_) = every_page(Wording(), play_event(name, format, players, seed=1), own=1)
    assert page.picture is not None
    return kind_of(page.picture).draw(page.picture)


def contact_sheet(boards: Sequence[Scene], width: int, columns: int) -> Image.Image:
    pictures = [compose(scene).convert("RGB") for scene in boards]
    heights = [round(picture.height * width / WIDTH) for picture in pictures]
    height, rows = max(heights), ceil(len(boards) / columns)
    size = columns * (width + GAP) - GAP, rows * (height + GAP) - GAP
    sheet = Image.new("RGB", size, "grey")
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        # Lanczos would ring, and the ripples cost bytes.
        board = picture.resize((width, heights[index]), Image.Resampling.HAMMING)
        sheet.paste(board, (column * (width + GAP), row * (height + GAP)))
    return sheet


def write_pictures(folder: Path) -> None:
    sample = sample_scene()
    (folder / "chouette.png").write_bytes(draw_board(sample_chouette()))
    (folder / "leaderboard.png").write_bytes(draw_ranked_table(LEADERBOARD))
    (folder / "bracket.png").write_bytes(sample_event("Friday night", Format.KNOCKOUT, 8))
    (folder / "standings.png").write_bytes(sample_event("Winter open", Format.SWISS, 8))
    boards = [replace(sample, theme=theme, home_left=theme == "midnight") for theme in THEMES]
    sheet = contact_sheet(boards, WIDTH // 2, columns=len(boards))
    sheet = sheet.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    sheet.save(folder / "themes.png", optimize=True)
    asyncio.run(draw_turn(folder / "turn.png"))
    asyncio.run(draw_vote(folder / "team.png"))
    asyncio.run(draw_start_screen(folder / "browser.png"))


def write_gallery(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for theme in THEMES:
        boards = {name: replace(scene, theme=theme) for name, scene in GALLERY.items()}
        for name, scene in boards.items():
            (folder / f"{theme}-{name}.png").write_bytes(draw_board(scene))
        sheet = contact_sheet(list(boards.values()), PHONE_WIDTH, columns=4)
        sheet.save(folder / f"{theme}-sheet.png")


def main() -> None:
    parser = ArgumentParser(prog="python -m docs.make_pictures", description=__doc__)
    parser.add_argument("--gallery", type=Path, metavar="FOLDER", help="where to draw the gallery")
    if folder := parser.parse_args().gallery:
        write_gallery(folder)
    else:
        write_pictures(FOLDER)


if __name__ == "__main__":
    main()
