"""What simple racing rules lose a play, judged by the engine. Run `python -m benchmarks.racing`.

The engine judges at 2-ply, on the choices without contact in the advanced computer's games. Each
rule first bears off all that it can.
"""

from collections.abc import Callable
from random import Random
from statistics import mean, stdev

from benchmarks.games import plays_to_choose
from bot.engine import sage
from bot.engine.verdicts import Candidate, Depth, best_first
from bot.rules import racing
from bot.rules.plays import legal_plays
from bot.rules.position import HOME, OFF, Side

GAMES = 200
SEED = 2
"""The rule was chosen on the games of seed 1."""

Rule = Callable[[Side], tuple[int, ...]]
"""The play that leaves the least is made."""


def _off_then(*tests: Callable[[Side], int]) -> Rule:
    return lambda side: (-side[OFF], *(test(side) for test in tests), *reversed(side))


RULES: dict[str, Rule] = {
    "Move from the back": _off_then(),
    "Most checkers home": _off_then(lambda side: sum(side[HOME + 1 :]), racing.gaps),
    "Fewest pips outside": _off_then(racing.pips_outside, racing.gaps),
    "Fewest crossings": _off_then(racing.crossings),
    "Finish for me": racing.work_left,
}


def loss(rule: Rule, ranked: list[Candidate]) -> float:
    chosen = min(ranked, key=lambda each: rule(each.play.result.mover))
    return max(each.equity for each in ranked) - chosen.equity


def main() -> None:
    random = Random(SEED)
    races = [
        best_first(
            sage.search_play(match, play, Depth.TWO_PLY)
            for play in legal_plays(match.position, match.roll)
        )
        for _ in range(GAMES)
        for match in plays_to_choose(random)
        if match.roll and not match.position.has_contact
    ]
    print(f"{len(races)} choices without contact in {GAMES} games")
    for name, rule in RULES.items():
        losses = [loss(rule, ranked) for ranked in races]
        error = stdev(losses) / len(losses) ** 0.5
        print(f"{name}: {mean(losses):.4f} a play (error {error:.4f}), worst {max(losses):.3f}")


if __name__ == "__main__":
    main()
