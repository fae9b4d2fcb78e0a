"""Our reviews beside GNU Backgammon's `analyse match`: how well they agree, and what they cost.

Run it with `python -m benchmarks.reviews [FILE...]`. It reviews those `.mat` files, and matches
between the computer's levels. Records with an illegal play are skipped. With `--nackgammon` the
files and the matches are of that variant.

Each program runs on one thread, and GNU Backgammon at its default 2-ply. Its time includes starting
it for each match, and ours includes loading the engine once. The gap is the mean difference between
twice a player's PR and its error rate in thousandths. Luck, in chances of winning the match, is
compared with its unnormalised total, so a money game is left out of that comparison.
"""

import argparse
import re
import resource
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import correlation, mean
from typing import NamedTuple

from benchmarks.gnubg import gnubg
from bot.app.study import digests
from bot.engine.opponent import Strength, decide
from bot.engine.reviews import grade_batch, summarise_batches
from bot.records.errors import BadRecord
from bot.records.mat.writer import write_mat
from bot.records.reading import read_record
from bot.records.record import Record
from bot.rules import referee
from bot.rules.dice import seeded_dice
from bot.rules.match import Match, Variant

TARGET = 0.97
LUCK_TARGET, LUCK_GAP = 0.95, 0.08
NACKGAMMON_GAP = 4
LENGTH = 3
PAIRINGS = [
    (Strength.BEGINNER, Strength.INTERMEDIATE),
    (Strength.BEGINNER, Strength.ADVANCED),
    (Strength.INTERMEDIATE, Strength.ADVANCED),
    (Strength.INTERMEDIATE, Strength.EXPERT),
]


class Analysis(NamedTuple):
    rates: list[float]
    """Each player's loss a decision in thousandths of equity, which is twice the PR."""
    seconds: float
    """Of processor time."""
    luck: list[float]
    """Each player's, in chances of winning the match. It is empty for a money game."""


def generated(variant: Variant) -> Iterator[tuple[str, bytes]]:
    random, start = Random(1), Match(LENGTH, True, variant=variant)
    for levels in PAIRINGS:
        secret = random.randbytes(32)
        dice = seeded_dice(secret, "")
        match, opening = referee.begin(start, dice)
        log = list(opening)
        while not match.over:
            action = decide(match, levels[match.actor], random.getrandbits(32))
            match, events = referee.apply(match, match.actor, action, dice)
            log += events
        yield " v ".join(levels), write_mat(start, log, levels, secret, "", {})


def ours(record: Record) -> Analysis:
    """The jobs that the workers would run, one after another."""
    began = time.process_time()
    graded = [grade_batch(batch)[0] for batch in digests.of_record(record).turns.pickled]
    players = summarise_batches(graded, None).players
    return Analysis(
        [2 * (each.ratings["pr"] or 0) for each in players],
        time.process_time() - began,
        [each.match_luck for each in players if each.match_luck is not None],
    )


def theirs(content: bytes) -> Analysis:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = used()
    with tempfile.NamedTemporaryFile(suffix=".mat") as file:
        Path(file.name).write_bytes(content)
        printed = gnubg(
            "set threads 1", f"import mat {file.name}", "analyse match", "show statistics match"
        )
    # The last of the three rates is for all decisions.
    overall = re.findall(r"Error rate mEMG.*", printed)[-1]
    # The unnormalised luck is in brackets, and is a percentage only in a match.
    luck = re.findall(r"Luck total.*", printed)[-1]
    return Analysis(
        [-float(rate) for rate in re.findall(r"([-+][\d.]+) +\(", overall)],
        used() - began,
        [float(percent) / 100 for percent in re.findall(r"([-+][\d.]+)%", luck)],
    )


def compared(records: list[tuple[str, bytes]]) -> Iterator[tuple[Analysis, Analysis]]:
    for name, content in records:
        try:
            record = read_record(content)
        except BadRecord:
            continue
        # GNU Backgammon would grade a money game as the match that its heading names.
        as_played = re.sub(rb"\d+ point match", b"0 point match", content)
        pair = ours(record), theirs(as_played if record.jacoby else content)
        figures = (
            f"{a.rates[0]:.1f}, {a.rates[1]:.1f} in {a.seconds:.1f} s,"
            f" luck {[round(each, 3) for each in a.luck]}"
            for a in pair
        )
        print(f"{name}:", "; GNU Backgammon ".join(figures), flush=True)
        yield pair


def meets_targets(title: str, pairs: list[tuple[Analysis, Analysis]]) -> bool:
    we, they = ([rate for pair in pairs for rate in pair[who].rates] for who in (0, 1))
    agreement = correlation(we, they)
    gap = mean(abs(a - b) for a, b in zip(we, they, strict=True))
    cost = sum(a.seconds for a, _ in pairs) / sum(b.seconds for _, b in pairs)
    print(
        f"{title}, {len(we)} players: correlation {agreement:.3f} (target {TARGET}), mean gap"
        f" {gap:.1f}; {cost:.2f}× its processor time (target 1×),"
        f" at worst {max(a.seconds / b.seconds for a, b in pairs):.2f}×"
    )
    return agreement >= TARGET and cost <= 1


def luck_meets_targets(title: str, pairs: list[tuple[Analysis, Analysis]]) -> bool:
    both = [each for a, b in pairs if a.luck for each in zip(a.luck, b.luck, strict=True)]
    if not both:
        print(f"{title}: there is no match whose luck could be compared")
        return True
    agreement = correlation([a for a, _ in both], [b for _, b in both])
    gaps = [abs(a - b) for a, b in both]
    print(
        f"{title}, the luck of {len(both)} players: correlation {agreement:.3f} (target"
        f" {LUCK_TARGET}), mean gap {mean(gaps):.3f} (target {LUCK_GAP}), at worst {max(gaps):.3f}"
    )
    return agreement >= LUCK_TARGET and mean(gaps) < LUCK_GAP


def gap_meets_target(title: str, pairs: list[tuple[Analysis, Analysis]]) -> bool:
    gaps = [abs(x - y) for a, b in pairs for x, y in zip(a.rates, b.rates, strict=True)]
    print(
        f"{title}, {len(gaps)} players: mean gap {mean(gaps):.1f} (target {NACKGAMMON_GAP}),"
        f" at worst {max(gaps):.1f}"
    )
    return mean(gaps) <= NACKGAMMON_GAP


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--nackgammon", action="store_true")
    given = parser.parse_args()
    variant = Variant.NACKGAMMON if given.nackgammon else Variant.BACKGAMMON
    targets = [gap_meets_target] if given.nackgammon else [meets_targets, luck_meets_targets]
    files = list(compared([(path.name, path.read_bytes()) for path in given.files]))
    played = list(compared(list(generated(variant))))
    groups = {"Files": files, "Generated": played, "All": files + played}
    met = [meets(title, pairs) for meets in targets for title, pairs in groups.items() if pairs]
    if not all(met):
        raise SystemExit("MISSED")


if __name__ == "__main__":
    main()
