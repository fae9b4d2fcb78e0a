"""The letters that name points: `a` is White's 1 point and Black's 24, `y` the bar and `z` off."""

from bot.rules.match import Seat
from bot.rules.position import Step

COLOURS = "WB"
_LETTERS = ("zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay")


def letter_of(seat: Seat, point: int) -> str:
    return _LETTERS[seat][point]


def letters_of(seat: Seat, steps: tuple[Step, ...]) -> str:
    return "".join(letter_of(seat, step.start) + letter_of(seat, step.end) for step in steps)


def point_of(seat: Seat, letter: str) -> int:
    return _LETTERS[seat].index(letter)
