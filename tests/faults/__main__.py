import argparse
import asyncio
import multiprocessing
import shutil
import signal
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.faults.report import Report
from tests.faults.storm import Storm

FORKING = multiprocessing.get_context("fork")
interrupted = FORKING.Event()


def one_storm(kills, seed):
    folder, began = Path(tempfile.mkdtemp(prefix=f"storm-{seed}-")), time.monotonic()

    def tell(news):
        print(f"seed {seed}, {time.monotonic() - began:.0f} s: {news}", flush=True)

    storm = Storm(folder, seed, tell=tell)
    if asyncio.run(storm.run(kills, stop=interrupted.is_set)):
        tell(f"its database and log are kept in {folder}")
    else:
        shutil.rmtree(folder)
    return storm.report


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.faults", epilog="Ctrl-C ends the run early, with its audit."
    )
    parser.add_argument("kills", nargs="?", type=int, default=1000, help="in all")
    parser.add_argument("seed", nargs="?", type=int, default=1, help="of the first storm")
    parser.add_argument("--jobs", type=int, default=1, help="storms at once, each with its own bot")
    given = parser.parse_args()
    if not 1 <= given.jobs <= given.kills:
        parser.error("there must be at least one job, and a kill for each")
    signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    shares = [len(range(job, given.kills, given.jobs)) for job in range(given.jobs)]
    with ProcessPoolExecutor(given.jobs, FORKING) as pool:
        seeds = range(given.seed, given.seed + given.jobs)
        report = sum(pool.map(one_storm, shares, seeds), Report())
    print(f"\n{report.struck['kill']} of {given.kills} kills", report, sep="\n")
    return 1 if report.problems else 130 if interrupted.is_set() else 0


sys.exit(main())
