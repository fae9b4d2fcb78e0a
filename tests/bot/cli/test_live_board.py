"""Starting the live board with the bot, and `doctor`'s check of its address."""

import asyncio
import socket
from dataclasses import replace

import aiohttp
import pytest
from aiohttp import web

from bot.cli.failures import HostError
from bot.cli.hosting import live_board
from bot.cli.settings import load_settings
from bot.cli.web_settings import web_address
from bot.presenter.wording import Wording
from bot.web import probing
from tests.bot.cli.process import finish, launch
from tests.bot.cli.test_hosting import host  # noqa: F401
from tests.bot.web.visiting import Browser, free_port


def at(public_port, listen_port=None):
    return web_address(f"127.0.0.1:{public_port}/board", str(listen_port or public_port))


def settings_for(address):
    return {"BACKGAMMON_WEB_URL": str(address), "BACKGAMMON_WEB_LISTEN": address.listen}


async def checked(address, **changes):
    settings = replace(load_settings(), **changes)
    try:
        return await asyncio.to_thread(live_board.check, settings, address, Wording())
    except HostError as error:
        return error.key


async def test_the_running_bot_serves_the_page_and_doctor_finds_it(host, tmp_path):  # noqa: F811
    (fake, start), address = await host(), at(free_port())
    guild = fake.guild()
    channel, alice = guild.channel(), guild.member("Alice")
    process = await start(**settings_for(address))
    link = (await alice.command(channel, "open")).message.button("Open board").url
    jar, headers = aiohttp.CookieJar(unsafe=True), {"Origin": address.origin}
    async with aiohttp.ClientSession(cookie_jar=jar, headers=headers) as session:
        browser = Browser(address, session)
        await browser.sign_in(link)
        await browser.connect()
        assert (await browser.ask("games"))["games"] == []

    assert "reaches the running bot" in await checked(address)
    other = {"database": tmp_path / "other.db"}
    assert await checked(address, **other) == "host.web_port_taken"
    assert await checked(at(address.port, free_port()), **other) == "host.web_elsewhere"
    process.terminate()
    code, output = await finish(process)
    assert (code, link.partition("key=")[2] in output) == (0, False)


async def test_a_taken_port_stops_the_bot_with_one_sentence(host):  # noqa: F811
    fake, _ = await host()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = settings_for(at(taken.getsockname()[1]))
        code, output = await finish(
            await launch(fake.url, "run", DISCORD_TOKEN=fake.token, **settings)
        )
    assert (code, output.count("\n")) == (1, 1)
    assert "Another program is listening" in output


async def test_with_the_page_off_none_of_it_is_loaded(host):  # noqa: F811
    fake, _ = await host()
    process = await launch(fake.url, "run", DISCORD_TOKEN=fake.token, PYTHONPROFILEIMPORTTIME="1")
    finishing = asyncio.create_task(finish(process))
    await fake.ready(timeout=60)
    process.terminate()
    imported = {line.rpartition("|")[2].strip() for line in (await finishing)[1].splitlines()}
    assert ("bot.cli.hosting.serve" in imported, "bot.web" in imported) == (True, False)
    assert "bot.app.admin.club_page" not in imported


async def test_doctor_listens_itself_while_the_bot_is_stopped():
    assert "will listen" in await checked(at(free_port()))
    assert await checked(at(free_port(), free_port())) == "host.web_unreachable"


@pytest.mark.parametrize("passes_on", [True, False])
async def test_doctor_names_a_proxy_that_passes_no_socket_or_nothing(passes_on):
    address = at(free_port(), free_port())

    async def proxy(request):
        if not passes_on:
            return web.Response(text="Welcome")
        async with aiohttp.request("GET", f"http://{address.listen}{request.path}") as answer:
            headers = {probing.HEADER: answer.headers.get(probing.HEADER, "")}
            return web.Response(status=answer.status, headers=headers)

    runner = web.ServerRunner(web.Server(proxy))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", address.public.port).start()
    found = await checked(address)
    await runner.cleanup()
    assert found == ("host.web_no_socket" if passes_on else "host.web_elsewhere")
