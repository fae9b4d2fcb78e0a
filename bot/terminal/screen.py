"""Prints cards to a terminal, in colour where it has any."""

import re

from rich.console import Console
from rich.text import Text

from bot.presenter.matches.narration import DISCS
from bot.presenter.positions import text_boards
from bot.presenter.positions.scenes import COLOURS
from bot.presenter.positions.text_boards import MARKS
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import printable
from render.scene import OFF, Colour, Player, Scene

_STYLES = {Colour.WHITE: "bold bright_yellow", Colour.BLACK: "bold bright_red"}
_TOKEN = re.compile(r"\\(.)|(\*\*)|`([^`]*)`|^-# |^### |[\u200b\u2068\u2069]|(.|\n)", re.MULTILINE)


class Screen:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._console = Console(highlight=False, soft_wrap=True)

    def say(self, markup: str) -> None:
        for disc, colour in zip(DISCS, COLOURS, strict=True):
            markup = markup.replace(disc, f"({MARKS[colour]})")
        text, bold = Text(), False
        for escaped, stars, code, character in _TOKEN.findall(markup):
            bold ^= bool(stars)
            text.append(code, "cyan").append(escaped + character, "bold" if bold else "")
        self._console.print(text)

    def draw(self, scene: Scene) -> None:
        board = Text("\n".join(text_boards.grid(scene)))
        for colour, mark in MARKS.items():
            board.highlight_words([mark], _STYLES[colour])
        board.highlight_regex(r"[|.]", "dim")
        self._console.print(Text(), self._player(scene.top), board, sep="\n")
        self._console.print(self._player(scene.bottom))
        self.say(" ".join(text_boards.state(self._wording, scene)) + "\n")

    def _player(self, player: Player) -> Text:
        off = self._wording.say("terminal.off", n=player.checkers[OFF])
        facts = [
            printable(player.names[0]),
            player.pips,
            off,
            text_boards.score(self._wording, player),
        ]
        line = Text(f"{MARKS[player.colour]} ", _STYLES[player.colour])
        return line.append(" · ".join(fact for fact in facts if fact), "not bold default")
