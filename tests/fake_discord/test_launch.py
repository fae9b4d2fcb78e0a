import asyncio
import os
import sys
from pathlib import Path

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from .launch import point_client_at
from .server import FakeDiscord

STAND_IN = """
import multiprocessing, sys

def is_light():
    sys.exit("discord" in sys.modules)

def main():
    import discord

    worker = multiprocessing.get_context("spawn").Process(target=is_light)
    worker.start()
    worker.join()
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))

    @client.event
    async def on_connect():
        heavy = {"aiohttp.web_server", "jsonschema", "pytest"} & sys.modules.keys()
        channel = client.get_partial_messageable(int(sys.argv[2]))
        quiet = discord.AllowedMentions.none()
        await channel.send(f"{worker.exitcode} {sorted(heavy)}", allowed_mentions=quiet)

    client.run(sys.argv[1], log_handler=None)
"""


@pytest.mark.parametrize("url", ["http://example.invalid", "http://127.0.0.1.invalid", "run"])
def test_only_a_loopback_url_is_accepted(url):
    with pytest.raises(ValueError, match="is not of the form"):
        point_client_at(url)


async def test_the_patch_is_undone():
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    async with FakeDiscord() as fake:
        fake.point_client_here()
        assert Route.BASE.startswith(fake.url)
    assert before == (Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY)


async def test_a_real_process_connects_and_can_be_killed(tmp_path, caplog):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot" / "__init__.py").touch()
    (tmp_path / "bot" / "cli.py").write_text(STAND_IN)
    async with FakeDiscord() as fake:
        channel = fake.guild().channel()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.fake_discord.launch", fake.url),
            *(fake.token, str(channel.id)),
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        )
        try:
            [message] = await fake.until(lambda: channel.messages, timeout=30)
        finally:
            process.kill()
            await process.wait()
        await channel.delete()
        assert not fake.gateway.is_connected(0)
        assert (message.content, fake.violations, caplog.records) == ("0 []", [], [])


async def test_half_a_request_has_no_effect(caplog):
    async with FakeDiscord() as fake:
        channel = fake.guild().channel()
        _, writer = await asyncio.open_connection(*fake.url.removeprefix("http://").split(":"))
        writer.write(
            f"POST /api/v10/channels/{channel.id}/messages HTTP/1.1\r\nHost: fake\r\n"
            f'Authorization: Bot {fake.token}\r\nContent-Length: 99\r\n\r\n{{"content":'.encode()
        )
        await asyncio.sleep(0.02)
        writer.transport.abort()
        await asyncio.sleep(0.02)
    assert (channel.messages, fake.violations, caplog.records) == ([], [], [])
