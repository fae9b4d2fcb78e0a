"""Being told to stop, by Ctrl-C or by a service manager."""

import asyncio
import signal
from contextlib import suppress


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers. There Ctrl-C just stops it, which loses nothing either.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
