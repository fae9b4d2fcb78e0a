"""Imports the bot once, and forks a new one for each line of its input: see `process.py`.

`python -m tests.faults.fork_server SAFEGUARD CLOCK_FILE URL run`. It prints each bot's process
ID, and then its exit code; the bots write to its standard error. It opens no database or
connection.
"""

import os
import sys
import threading
import traceback
from itertools import islice
from pathlib import Path

from tests.fake_discord import launch
from tests.faults import tampering


def load_bot():
    """Also its catalogues, fonts and sprites, which would take much of a short life."""
    import bot.cli.hosting.serve  # noqa: F401
    from bot.presenter.study.diagrams import diagram_scene
    from bot.presenter.wording import Wording
    from bot.presenter.wording.catalogue import LANGUAGES, catalogue
    from render.board.picture import draw_board
    from tests.games import random_match

    for language in LANGUAGES:
        catalogue(language)
    for match, _ in islice(random_match(0), 0, 60, 3):
        draw_board(diagram_scene(Wording(), match))


def be_the_bot(clock):
    os.setsid()
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    clock.read()
    threading.Thread(target=_end_with_input, daemon=True).start()
    try:
        launch.main()
    except SystemExit as ending:
        print(ending, flush=True)
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def _end_with_input():
    """So that a test that is itself killed leaves no bot behind."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main():
    safeguard, file = sys.argv.pop(1), Path(sys.argv.pop(1))
    clock = tampering.MovableClock(file)
    load_bot()
    tampering.believe_jumps_sooner()
    getattr(tampering, safeguard)()
    while os.read(sys.stdin.fileno(), 1):
        if not (pid := os.fork()):
            be_the_bot(clock)
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
