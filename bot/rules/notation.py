"""Standard notation: writing steps down, and reading what people type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.rules.cleaning import with_ascii_digits, without_formatting
from bot.rules.position import BAR, OFF, Step


def write_point(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def write_steps(steps: Iterable[Step]) -> str:
    """`24/18 13/7*(2)`: one checker's steps are joined, keeping the stops where it hit."""
    return _write_steps(tuple(steps))


# A board's buttons are single steps, of which there are few, and it retells the last few turns.
@lru_cache(maxsize=512)
def _write_steps(played: tuple[Step, ...]) -> str:
    steps = sorted(played, key=lambda step: (-step.start, step.end))
    unmarked = {step.end for step in steps if step.hit}
    journeys: list[list[int]] = []
    for step in steps:
        journey = next((j for j in reversed(journeys) if j[-1] == step.start), None)
        if journey is None:
            journeys.append([step.start, step.end])
        else:
            journey.append(step.end)
    # A stop is left out where nothing was hit, or where another checker stays to mark the hit.
    passing_hits = unmarked - {journey[-1] for journey in journeys}
    routes = Counter(
        (start, *(stop for stop in stops if stop in passing_hits), end)
        for start, *stops, end in journeys
    )
    words = []
    for route in sorted(routes, key=lambda route: (-route[0], route[-1])):
        stops_written = [write_point(p) + "*" * (p in unmarked) for p in route[1:]]
        unmarked -= set(route[1:])
        repeat = f"({routes[route]})" if routes[route] > 1 else ""
        words.append("/".join([write_point(route[0]), *stops_written]) + repeat)
    return " ".join(words)


class Leg(NamedTuple):
    """Part of a typed play, from one named point to the next. It may take several dice."""

    start: int
    end: int
    starred: bool = False

    def __str__(self) -> str:
        return f"{write_point(self.start)}/{write_point(self.end)}"


# Each is replaced in turn, leaving only numbers, "/", "*", "(n)" and spaces.
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"[`\"'“”‘’«»\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", ""),
        (r"^\s*(/?move\b)?\s*(play\s*:)?\s*([1-6][-, ]?[1-6]\s*:)?", ""),
        (r"[.!?]+(?=\s|$)|(?<![a-z])(from|de)(?![a-z])", " "),
        (r"(?<![a-z])(barra|bar|b)(?![a-z])", " 25 "),
        (r"(?<![a-z])(off|out|fuera|f[oó]ra|o)(?![a-z])", " 0 "),
        (r"(?<!\S)([2-4])[x×]([0-9]+[/-][0-9/*]+)", r"\2(\1)"),
        (r"(?<=\s)([2-4])[x×](?![0-9)])|\*([2-4])(?![0-9/-])", r"(\1\2)"),
        (r"[x×]\s*([0-9]+)|\(\s*[x×]?\s*([0-9]+)\s*[x×]?\s*\)", r"(\1\2)"),
        (r"(?<![a-z])twice(?![a-z])", "(2)"),
        (r"[-=‐-―−]*[>→]|[-‐-―−\\⁄∕]|(?<![a-z])(to|a)(?![a-z])", "/"),
        (r"[,;&+\u060c\u061b]|(?<![a-z])(and|then|y|e)(?![a-z])", " "),
        (r"\s+", " "),
        (r" ?/ ?", "/"),
        (r" (?=[*(])", ""),
    ]
]
_POINT = r"[0-9]{1,2}(?![0-9])"
_JOURNEY = re.compile(
    rf" ?(?P<route>{_POINT}(?:(?:/{_POINT}\*{{0,2}})+| {_POINT}(?!/)\*{{0,2}}))"
    r"(?:\((?P<times>[1-4])\)(?P<star>\*?))? ?"
)


def simplify(text: str) -> str:
    text = without_formatting(with_ascii_digits(unicodedata.normalize("NFKC", text))).lower()
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return text.strip()


def read_legs(text: str) -> list[Leg] | None:
    """Returns the legs that `text` names, or None when it is not notation."""
    text = simplify(text)
    legs: list[Leg] = []
    at = 0
    while at < len(text):
        journey = _JOURNEY.match(text, at)
        if journey is None:
            return None
        stops = re.split("[/ ]", journey["route"] + (journey["star"] or ""))
        legs += int(journey["times"] or 1) * [
            Leg(int(start.rstrip("*")), int(end.rstrip("*")), "*" in end)
            for start, end in pairwise(stops)
        ]
        at = journey.end()
    on_board = all(max(leg.start, leg.end) <= BAR for leg in legs)
    return legs if legs and on_board else None
