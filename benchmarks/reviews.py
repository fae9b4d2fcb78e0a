"""Our reviews beside GNU Backgammon's `analyse match`: how well they agree, and how long they take.

Run it with `python -m benchmarks.reviews FILE...`. Records with an illegal play are skipped.
"""

import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import correlation

from benchmarks.gnubg import gnubg

TARGET = 0.9


@contextmanager
def timed(seconds: list[tuple[float, float]]) -> Iterator[None]:
    """Appends the wall time, and the processor time of child processes."""

    def now() -> tuple[float, float]:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    before = now()
    yield
    after = now()
    seconds.append((after[0] - before[0], after[1] - before[1]))


def main() -> None:
    ours: list[float] = []
    theirs: list[float] = []
    our_times: list[tuple[float, float]] = []
    their_times: list[tuple[float, float]] = []
    for path in map(Path, sys.argv[1:]):
        with timed(our_times):
            command = [sys.executable, "-c", "from bot.cli import main; main()", "review"]
            done = subprocess.run([*command, path, "--json"], capture_output=True, check=False)
        if done.returncode:
            our_times.pop()
            continue
        with timed(their_times):
            printed = gnubg(
                f"import mat {path.resolve()}", "analyse match", "show statistics match"
            )
        # The last of the three rates is for all decisions, in thousandths of equity.
        overall = re.findall(r"Error rate mEMG.*", printed)[-1]
        theirs += [-float(rate) for rate in re.findall(r"([-+][\d.]+) +\(", overall)]
        ours += [player["pr"] for player in json.loads(done.stdout)["players"]]
        print(
            f"{path.name}: PR {ours[-2]:.1f}, {ours[-1]:.1f} in {our_times[-1][0]:.1f} s;"
            f" error rates {theirs[-2]:.1f}, {theirs[-1]:.1f} in {their_times[-1][0]:.1f} s",
            flush=True,
        )
    agreement = correlation(ours, theirs)
    wall, processor = (
        sum(each[kind] for each in our_times) / sum(each[kind] for each in their_times)
        for kind in (0, 1)
    )
    slowest = max(a[0] / b[0] for a, b in zip(our_times, their_times, strict=True))
    print(f"Correlation over {len(ours)} players: {agreement:.3f} (target {TARGET})")
    print(
        f"Time: {wall:.2f}× its wall time, at worst {slowest:.2f}×; {processor:.2f}× its CPU time"
    )
    if agreement < TARGET or slowest > 1:
        raise SystemExit("MISSED")


if __name__ == "__main__":
    main()
