"""Runs the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import aiohttp
import discord

from bot.app.core.services import Services
from bot.app.hosting import database_file
from bot.app.hosting.daily_backups import DailyBackups
from bot.app.hosting.shard_claims import claiming
from bot.app.startup import open_services
from bot.cli.failures import HostError
from bot.cli.hosting.backup import keep_backing_up
from bot.cli.hosting.health import keep_reporting
from bot.cli.settings import Settings
from bot.cli.stopping import stop_signal
from bot.discord_ui.gateway.client import Client
from bot.discord_ui.gateway.registration import personal_link
from bot.discord_ui.transport.send_errors import describe
from bot.presenter.wording import Wording
from data.errors import StorageError, Trouble

_CLOSE_CODES = {4004: "host.bad_token", 4010: "host.bad_shards", 4011: "host.bad_shards"}

# Otherwise every client warns that voice chat needs libraries that we do not use.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def serve(settings: Settings) -> None:
    check_token(settings.token)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    tune_interpreter()
    # Claimed first, so that a second process neither migrates the database nor logs in.
    with (
        claiming(settings.database, settings.shard_count, settings.shard_ids) as report_file,
        explaining_discord(),
        suppress(KeyboardInterrupt),
    ):
        database_file.refuse_unsafe_start(settings.backups)
        asyncio.run(_serve(settings, report_file))


def tune_interpreter() -> None:
    # A move passes between the loop's, the database's and the renderer's threads many times, and
    # by default each could wait 5 ms for its turn. What is loaded by now need never be collected.
    sys.setswitchinterval(0.001)
    gc.freeze()


def check_token(token: str) -> None:
    if not token:
        raise HostError("host.no_token")
    if not re.fullmatch(r"[!-~]+", token):
        raise HostError("host.bad_token")


@contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise HostError("host.bad_token") from error
    except discord.HTTPException as error:
        raise HostError("host.discord_refused", cause=describe(error)) from error
    except discord.ConnectionClosed as error:
        key = _CLOSE_CODES.get(error.code, "host.discord_refused")
        raise HostError(key, cause=f"code {error.code}") from error
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError) as error:
        raise HostError("host.no_network") from error


async def _serve(settings: Settings, report_file: Path) -> None:
    def announce(name: str, link: str) -> None:
        told = [Wording().say("host.connected", name=name), link]
        if personal := personal_link(client):
            told += [Wording().say("host.personal_link"), personal]
        print(*told, sep="\n", flush=True)

    stop = stop_signal()
    async with (
        open_services(
            settings.database, backups=settings.backups.path, reviews_unasked=settings.auto_review
        ) as services,
        _live_board(services, settings, report_file),
        Client(services, announce, settings.shard_count, settings.shard_ids) as client,
    ):
        backups = DailyBackups(settings.backups, services.now)
        running = asyncio.create_task(client.start(settings.token))
        running.add_done_callback(lambda _: stop.set())
        reporting = asyncio.create_task(keep_reporting(client, report_file))
        backing_up = asyncio.create_task(keep_backing_up(backups))
        # The heartbeat is a transaction, so a lost file is noticed even while nobody plays.
        losing = asyncio.create_task(services.db.lost.wait())
        losing.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            losing.cancel()
            reporting.cancel()
            backing_up.cancel()
            backups.stop()
        if running.done():
            running.result()
        await client.close()
        running.cancel()
    if services.db.lost.is_set():
        raise StorageError(Trouble.LOST, settings.database)


def _live_board(
    services: Services, settings: Settings, report_file: Path
) -> AbstractAsyncContextManager[None]:
    """It starts before the login, so that a taken port costs none of Discord's daily logins."""
    if settings.web is None:
        return nullcontext()
    from bot.cli.hosting import live_board

    return live_board.running(services, settings, settings.web, report_file.stem)
