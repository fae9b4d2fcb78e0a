"""The game of backgammon, with no input or output.

The names below are the project's whole public Python interface.
"""

from bot.rules.dice import Roll
from bot.rules.errors import IllegalPlay, UnreadablePlay
from bot.rules.plays import Play, legal_plays
from bot.rules.position import Position
from bot.rules.typed.parsing import AmbiguousPlay, parse_play

__all__ = [
    "AmbiguousPlay",
    "IllegalPlay",
    "Play",
    "Position",
    "Roll",
    "UnreadablePlay",
    "legal_plays",
    "parse_play",
]
