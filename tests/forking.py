"""Processes that are forked from one that has loaded everything already.

An engine worker or a command takes about half a second to import what it needs, and hundreds of
tests would pay that. A forked one is still a new process, which shares nothing with the test or
with an earlier one. The pool's own tests, and those of a running bot, start Python afresh.
"""

import multiprocessing

import pebble

from bot.engine import pool

# A new process imports the main module again, and with it pytest.
LOADED_FIRST = ["pytest", "pebble", "bgsage", "bot.engine.bearoff", "tests.bot.cli.loaded"]

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


def forking():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(LOADED_FIRST)
    return context


def fork_workers(monkeypatch):
    if not CAN_FORK:
        return
    # The worker keeps its priority, since a busy machine would starve it at a lower one.
    monkeypatch.setattr(pool, "_pool_of_one", lambda _: pebble.ProcessPool(1, context=forking()))
    # Closing a pool waits for one or two of Pebble's pauses.
    monkeypatch.setattr(pebble.CONSTS, "sleep_unit", 0.02)
