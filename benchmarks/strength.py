"""Each computer level's mean loss a play, judged by GNU Backgammon at 2-ply.

Run it with `python -m benchmarks.strength`.
"""

import re
import time
from dataclasses import replace
from random import Random
from statistics import mean, median, stdev

from benchmarks.gnubg import gnubg
from bot.engine.opponent import Strength, decide
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.rules import Position, actions, parse_play, referee
from bot.rules.dice import seeded_dice
from bot.rules.match import Match

POSITIONS = 600
TRIES = 5
"""A weak level's mistakes are random, so it plays each position this many times."""
TOP_TARGET = 0.003


def positions_from_games() -> list[Match]:
    """Every third checker decision of money games between two intermediate players."""
    random, found = Random(1), list[Match]()
    while len(found) < 3 * POSITIONS:
        dice = seeded_dice(random.randbytes(32), "")
        match, _ = referee.begin(Match(0, True), dice)
        while not match.over:
            if match.roll:
                found.append(match)
            action = decide(match, Strength.INTERMEDIATE, random.getrandbits(32))
            match, _ = referee.apply(match, match.actor, action, dice)
    return [replace(match, rolls_drawn=0) for match in found[::3][:POSITIONS]]


def judge(matches: list[Match]) -> list[dict[Position, float]]:
    """For each position, the equity of every result. The filter lets all plays reach 2-ply."""
    commands = ["set threads 1", "set player 0 human", "set evaluation movefilter 2 0 3000 0 0"]
    for match in matches:
        commands += [f"set gnubgid {write_gnubg_id(match)}", "hint 3000"]
    answers = gnubg(*commands).split("Setting GNUbg ID")[1:]
    judged = []
    for match, answer in zip(matches, answers, strict=True):
        assert match.roll is not None
        listed = re.findall(r"Cubeful 2-ply +(.*?) +Eq\.: +([-+][\d.]+)", answer)
        judged.append(
            {parse_play(match.position, match.roll, play).result: float(eq) for play, eq in listed}
        )
    return judged


def loss(match: Match, equities: dict[Position, float], strength: Strength, seed: int) -> float:
    action = decide(match, strength, seed)
    assert isinstance(action, actions.Move) and isinstance(action.play, str) and match.roll
    made = parse_play(match.position, match.roll, action.play)
    return max(equities.values()) - equities[made.result]


def main() -> None:
    matches = positions_from_games()
    judged, means = judge(matches), []
    for strength in Strength:
        tries = 1 if strength is Strength.EXPERT else TRIES
        losses, times = [], []
        for at, (match, equities) in enumerate(zip(matches, judged, strict=True)):
            began = time.process_time()
            losses.append(
                mean(loss(match, equities, strength, at * tries + n) for n in range(tries))
            )
            times.append(1000 * (time.process_time() - began) / tries)
        means.append(mean(losses))
        error = stdev(losses) / len(losses) ** 0.5
        print(
            f"{strength}: {means[-1]:.4f} a play (standard error {error:.4f});"
            f" median {median(times):.0f} ms, worst {max(times):.0f}"
        )
    if means != sorted(means, reverse=True) or means[-1] > TOP_TARGET:
        raise SystemExit(f"MISSED: the levels must be in order, and the top within {TOP_TARGET}.")


if __name__ == "__main__":
    main()
