"""The syntax of a `.sgf` file: its games, its nodes, and the letters that name points.

`a` is White's 1 point and Black's 24, `y` is the bar and `z` is off.
"""

import re
from collections.abc import Iterator

from bot.rules.match import Seat
from bot.rules.position import Step

Node = dict[str, str]
"""Each property's values, as written: `[a][b]`."""

# An analysed turn has under ten. This bounds the time that a file of nothing else can take.
_MOST_TOKENS = 500_000
_VALUE = r"\[((?:[^\\\]]++|\\.)*+)\]"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]++)((?:\s*+{_VALUE})++))", re.DOTALL)
INVISIBLE = str.maketrans("\xa0", " ", "\ufeff\u200b\x1a")
START = re.compile(r"\(\s*+;\s*+[A-Z]{1,2}\s*+\[")


def values(node: Node, name: str) -> list[str]:
    written = re.findall(_VALUE, node.get(name, ""), re.DOTALL)
    return [re.sub(r"\\\r?\n|\\(.)", r"\1", each).strip() for each in written]


def value(node: Node, name: str) -> str:
    return next(iter(values(node, name)), "")


def games(text: str) -> Iterator[list[Node]]:
    """Yields each game's main line, taking the first branch at every fork. Raises ValueError."""
    text = text.translate(INVISIBLE)
    at = tokens = 0
    while (at := _next_game(text, at)) < len(text):
        nodes: list[Node] = []
        depth, on_main_line = 0, True
        while depth or on_main_line:
            tokens += 1
            if (token := _TOKEN.match(text, at)) is None or tokens > _MOST_TOKENS:
                raise ValueError("cut short, or not a property")
            at = token.end()
            if token[1] == "(":
                depth += 1
            elif token[1] == ")":
                depth, on_main_line = depth - 1, False
            elif on_main_line and token[1]:
                nodes.append({})
            elif on_main_line:
                nodes[-1][token[2]] = token[3]
        yield nodes


def _next_game(text: str, at: int) -> int:
    """Words may stand around the games, but not the remains of one."""
    found = START.search(text, at)
    start = found.start() if found else len(text)
    if re.search(r";\s*+[WB]\s*+\[|\(\s*+(?:;\s*+[A-Z]*+)?$", text[at:start]):
        raise ValueError("part of a game")
    return start


COLOURS = "WB"
_LETTERS = ("zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay")


def letter_of(seat: Seat, point: int) -> str:
    return _LETTERS[seat][point]


def letters_of(seat: Seat, steps: tuple[Step, ...]) -> str:
    return "".join(letter_of(seat, step.start) + letter_of(seat, step.end) for step in steps)


def point_of(seat: Seat, letter: str) -> int:
    return _LETTERS[seat].index(letter)
