"""Serves the page on loopback, for playing with no Discord, and opens it in a browser."""

import asyncio
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from yarl import URL

from bot.app.core import settings as own_settings
from bot.app.core.callers import TERMINAL
from bot.app.core.services import Services
from bot.app.games import local_games
from bot.app.games.local_games import Choice
from bot.app.hosting.database_file import refuse_unsafe_start
from bot.app.sign_ins import Links
from bot.app.startup import open_services
from bot.cli.settings import Settings
from bot.cli.stopping import stop_signal
from bot.cli.web_settings import USUAL_PORT
from bot.engine.opponent import Strength
from bot.presenter.page_wording import local_pair
from bot.presenter.wording import Wording
from bot.rules.match import Session, Variant
from bot.web.address import Address
from bot.web.server import serving
from data.errors import StorageError, Trouble

LOOPBACK = "127.0.0.1"
TEXT_BROWSERS = {"www-browser", "links", "elinks", "lynx", "w3m"}


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the command line asked for. Each is None if it was left out."""

    language: str | None = None
    computer: Strength | None = None
    length: int | None = None
    cube: bool | None = None
    variant: Variant | None = None
    session: Session | None = None
    position: str | None = None


def is_at_a_desktop() -> bool:
    """Returns whether a person is typing, at a screen on which a browser can be opened."""
    is_remote = any(map(os.environ.get, ("SSH_CONNECTION", "SSH_TTY")))
    has_display = sys.platform in ("darwin", "win32") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    is_typing = sys.stdin.isatty() and sys.stdout.isatty()
    return is_typing and has_display and not is_remote and _graphical_browser() is not None


def _graphical_browser() -> webbrowser.BaseBrowser | None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return None
    return None if Path(getattr(browser, "name", "")).name in TEXT_BROWSERS else browser


def play_in_browser(settings: Settings, wording: Wording, wishes: Wishes) -> None:
    refuse_unsafe_start(settings.backups)
    with suppress(KeyboardInterrupt):
        asyncio.run(_play(settings, wording, wishes))
    print(wording.plain("local.stopped"))


async def _play(settings: Settings, wording: Wording, wishes: Wishes) -> None:
    stop = stop_signal()
    async with (
        open_services(settings.database, backups=settings.backups.path) as services,
        serving_locally(services, wording),
    ):
        # A link is good once, so the one that is printed is not the one that is opened.
        printed, opened = [await link_for(services, wording, wishes) for _ in range(2)]
        print(wording.plain("local.open"), printed, "", sep="\n")
        print(wording.plain("local.how_to_stop"), flush=True)
        if browser := _graphical_browser():
            # With some browsers this returns only when they are closed.
            threading.Thread(target=browser.open, args=[opened], daemon=True).start()
        losing = asyncio.create_task(services.db.lost.wait())
        losing.add_done_callback(lambda _: stop.set())
        await stop.wait()
        losing.cancel()
    if services.db.lost.is_set():
        raise StorageError(Trouble.LOST, settings.database)


@asynccontextmanager
async def serving_locally(
    services: Services, wording: Wording, port: int = USUAL_PORT
) -> AsyncIterator[Address]:
    """Serves the page on this port, or on a free one if it is taken."""
    services.is_local = True
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(serving(services, address := _at(port), _is_local))
        except OSError:
            with socket.create_server((LOOPBACK, 0)) as free:
                address = _at(free.getsockname()[1])
            await stack.enter_async_context(serving(services, address, _is_local))
        playing = local_games.keep_computer_playing(services, local_pair(wording))
        stack.callback(asyncio.create_task(playing).cancel)
        yield address


def _is_local(server_id: int) -> bool:
    return server_id == TERMINAL


def _at(port: int) -> Address:
    return Address(URL.build(scheme="http", host=LOOPBACK, port=port), LOOPBACK, port)


async def link_for(services: Services, wording: Wording, wishes: Wishes) -> str:
    """Returns a sign-in link: to a game if an opponent was named, or else to the start screen."""
    white = local_pair(wording).callers()[0]
    language = wishes.language or (await own_settings.of_person(services, white)).settings.language
    pair = local_pair(Wording(language) if language else wording)
    white = pair.callers()[0]
    if wishes.language:
        await own_settings.change_own(services, white, language=language)
    asked = wishes.length, wishes.cube, wishes.variant, wishes.session, wishes.position
    choice = Choice.asked_for(wishes.computer, *asked)
    if wishes.computer:
        table = await local_games.resume_or_begin(services, pair, choice)
        return services[Links].make(white, table.id)
    route: dict[str, object] = {"new": ""}
    if any(each is not None for each in asked):
        route |= {"length": choice.length, "cube": int(choice.cube)}
        rest = {"variant": wishes.variant, "session": choice.session, "position": choice.position}
        route |= {name: value for name, value in rest.items() if value}
    return f"{services[Links].make(white, None)}&{urlencode(route)}"
