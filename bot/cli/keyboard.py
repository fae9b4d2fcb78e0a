"""Runs a terminal session on typed or piped lines."""

import asyncio
import io
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from bot.app.matches.terms import Terms
from bot.app.startup import open_services
from bot.cli.settings import Settings
from bot.engine.opponent import Strength
from bot.presenter.wording import Wording
from bot.terminal.session import MAX_LINE, Session


def play_in_terminal(
    settings: Settings,
    wording: Wording,
    terms: Terms,
    computer: Strength | None,
    picture: Path | None,
    insist: bool,
) -> None:
    # The event loop runs only while a line is obeyed, so Ctrl-C at the prompt is an ordinary one.
    stack, database = AsyncExitStack(), settings.database
    with asyncio.Runner() as runner:
        try:
            opening = open_services(database, backups=settings.backups.path)
            services = runner.run(stack.enter_async_context(opening))
            session = Session(
                services, wording, terms, computer, picture or database.with_name("board.png")
            )
            runner.run(session.start(insist))
            for line in _lines():
                if not runner.run(session.obey(line)):
                    break
        finally:
            runner.run(stack.aclose())


def _lines() -> Iterator[str]:
    with suppress(EOFError, KeyboardInterrupt):
        yield from _typed_lines() if sys.stdin.isatty() else _piped_lines()


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - importing it gives input() editing and history
    while True:
        yield input("> ")


def _piped_lines() -> Iterator[str]:
    """Yields piped lines. An overlong one is cut, but left long enough to be refused."""
    while True:
        # Another program may be waiting for the answer before it sends more.
        sys.stdout.flush()
        if not (line := sys.stdin.readline(MAX_LINE + 1)):
            return
        yield line.removesuffix("\n")
        sys.stdout.flush()
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(io.DEFAULT_BUFFER_SIZE)
