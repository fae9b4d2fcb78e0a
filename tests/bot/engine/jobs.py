"""Work for real worker processes, in a module that is quick for them to import."""

import os
import time
from pathlib import Path


def misbehave_once(marker, how):
    if Path(marker).exists():
        return os.getpid()
    Path(marker).write_text(str(os.getpid()))
    return os._exit(9) if how == "die" else time.sleep(600)


def never_end(*_):
    time.sleep(600)


def cannot_import():
    raise ImportError("no build for this processor")


def wait_for(marker):
    while not Path(marker).exists():
        time.sleep(0.01)
