"""Runs a terminal session on typed or piped lines."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from bot.app.club import Club
from bot.app.terms import Terms
from bot.engine.opponent import Strength
from bot.presenter.voice import Voice
from bot.terminal.session import Session


def play_in_terminal(
    database: Path,
    voice: Voice,
    terms: Terms,
    computer: Strength | None,
    picture: Path | None,
    insist: bool,
) -> None:
    # The event loop runs only while a line is obeyed, so Ctrl-C at the prompt is an ordinary one.
    stack = AsyncExitStack()
    with asyncio.Runner() as runner:
        try:
            club = runner.run(stack.enter_async_context(Club.open(database)))
            session = Session(
                club, voice, terms, computer, picture or database.with_name("board.png")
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
