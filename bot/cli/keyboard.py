"""Runs a terminal session on typed or piped lines."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from bot.app.matches.terms import Terms
from bot.app.startup import open_services
from bot.engine.opponent import Strength
from bot.presenter.wording import Wording
from bot.terminal.session import Session


def play_in_terminal(
    database: Path,
    wording: Wording,
    terms: Terms,
    computer: Strength | None,
    picture: Path | None,
    insist: bool,
) -> None:
    # The event loop runs only while a line is obeyed, so Ctrl-C at the prompt is an ordinary one.
    stack = AsyncExitStack()
    with asyncio.Runner() as runner:
        try:
            services = runner.run(stack.enter_async_context(open_services(database)))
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
    interactive = sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives input() editing and history
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> " if interactive else "").lstrip("\ufeff")
