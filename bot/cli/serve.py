"""Runs the bot on Discord until it is told to stop."""

import asyncio
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.app.club import Club
from bot.cli.settings import HostError, Settings
from bot.discord_ui.client import Client
from bot.discord_ui.replies import describe
from bot.presenter.voice import Voice


def serve(settings: Settings) -> None:
    check_token(settings.token)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    # Otherwise the client warns that voice chat needs libraries that we do not use.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with explaining_discord():
        asyncio.run(_serve(settings))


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
        key = "host.bad_token" if error.code == 4004 else "host.discord_refused"
        raise HostError(key, cause=f"code {error.code}") from error
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError) as error:
        raise HostError("host.no_network") from error


async def _serve(settings: Settings) -> None:
    async with Club.open(settings.database) as club, Client(club, _announce) as client:
        await client.start(settings.token)


def _announce(name: str, link: str) -> None:
    print(Voice().say("host.connected", name=name), link, sep="\n", flush=True)
