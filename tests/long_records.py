"""Valid records of any length."""

from functools import cache
from itertools import count

from bot.records.mat.writer import write_mat
from bot.rules.events import Played
from bot.rules.match import Match
from tests.games import random_match, secret_for


@cache
def _game(seed):
    log = [event for _, events in random_match(seed, resigning=0) for event in events]
    text = write_mat(Match(), log, ("Ann", "Ben"), secret_for(seed), "", {}).decode()
    return sum(isinstance(event, Played) for event in log), text.split(" Game 1\n")[1]


def session(turns, different_games=3, size=0, label=""):
    """A money session of as many games as fit in `turns`, with comments up to `size` bytes."""
    parts = [f"; {label}\n0 point match\n"]
    for number in count(1):
        length, text = _game(number % different_games)
        if (turns := turns - length) < 0:
            break
        parts.append(f" Game {number}\n{text}")
    content, comment = "".join(parts).encode(), b"; " + b"x" * 77 + b"\n"
    return content + comment * ((size - len(content)) // len(comment))
