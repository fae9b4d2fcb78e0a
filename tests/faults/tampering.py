"""Starts the bot with a system clock that can be moved, and perhaps one safeguard taken out.

`python -m tests.faults.tampering SAFEGUARD FILE URL run`. The file holds the seconds by which the
clock is wrong, and is read again on SIGUSR1.
"""

import asyncio
import signal
import sys
import time
from pathlib import Path

from tests.fake_discord import launch


def movable_clock(file):
    real, wrong_by = time.time, [int(file.read_text())]
    signal.signal(signal.SIGUSR1, lambda *_: wrong_by.append(int(file.read_text())))
    time.time = lambda: real() + wrong_by[-1]


def nothing():
    pass


def no_reposting():
    from bot.app.matches.delivery import receipts

    receipts.behind = lambda *_: asyncio.sleep(0, [])


def no_steady_clock():
    from bot.app.steady_clock import SteadyClock

    SteadyClock.__call__ = lambda self: self.system()


def log_apart_from_state():
    from data import log

    append = log.append

    async def committed_first(db, *arguments):
        appended = await append(db, *arguments)
        await db.run("COMMIT")
        await asyncio.sleep(0.2)
        await db.write("BEGIN IMMEDIATE")
        return appended

    log.append = committed_first


if __name__ == "__main__":
    safeguard, file = sys.argv.pop(1), Path(sys.argv.pop(1))
    movable_clock(file)
    globals()[safeguard]()
    sys.exit(launch.main())
