"""Engine workers that are forked from a process that has loaded everything already.

The bot spawns its workers, and each takes about half a second to import what its job needs.
Hundreds of tests would pay that. A forked worker is still a new process, which shares nothing with
the test or with an earlier worker. The pool's own tests and the command line's use spawned ones.
"""

import multiprocessing

import pebble

from bot.engine import pool

# A worker imports the main module again, and with it pytest.
LOADED_FIRST = ["pytest", "pebble", "bgsage", "bot.app.startup", "bot.engine.bearoff"]


def fork_workers(monkeypatch):
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(LOADED_FIRST)
    # The worker keeps its priority, since a busy machine would starve it at a lower one.
    monkeypatch.setattr(pool, "_pool_of_one", lambda _: pebble.ProcessPool(1, context=context))
    # Closing a pool waits for one or two of Pebble's pauses.
    monkeypatch.setattr(pebble.CONSTS, "sleep_unit", 0.02)
