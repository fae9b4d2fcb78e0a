import socket

import pytest

from bot.cli.settings import load_settings
from tests.bot.cli.process import finish, launch, run
from tests.fake_discord.server import FakeDiscord


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


async def test_a_killed_bot_comes_back_with_the_same_game_and_never_logs_its_token(fake, tmp_path):
    guild = fake.guild()
    channel, alice, bob = guild.channel(), guild.member("Alice"), guild.member("Bob")
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={fake.token}\n")
    positions = []
    for life in range(2):
        process = await launch(fake.url)
        await fake.ready(timeout=60)
        if life == 0:
            await bob.click((await alice.command(channel, "challenge")).message, "Accept")
        positions.append((await alice.command(channel, "position")).message.text)
        process.kill()
        _, output = await finish(process)
        assert f"https://discord.com/oauth2/authorize?client_id={fake.application_id}" in output
        assert "&scope=applications.commands&integration_type=1\n" in output
        assert fake.token not in output
    assert "4HPwATDgc/ABMA:" in positions[0]
    assert positions[0] == positions[1]
    assert fake.command_puts == 1


def test_a_missing_token():
    done = run("run")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "DISCORD_TOKEN" in done.stderr


@pytest.mark.parametrize("token", ["wrong.token", "with spaces é"])
async def test_a_rejected_token(fake, token):
    code, output = await finish(await launch(fake.url, "run", DISCORD_TOKEN=token))
    assert (code, output.count("\n")) == (1, 1)
    assert "rejected the token" in output
    assert token not in output


async def test_no_network():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        code, output = await finish(await launch(url, "run", DISCORD_TOKEN="token"))
    assert (code, output.count("\n")) == (1, 1)
    assert "cannot be reached" in output


async def test_an_unwritable_database(fake, tmp_path):
    (tmp_path / "file").touch()
    settings = {"DISCORD_TOKEN": fake.token, "BACKGAMMON_DB": str(tmp_path / "file" / "games.db")}
    code, output = await finish(await launch(fake.url, "run", **settings))
    assert (code, output.count("\n")) == (1, 1)
    assert "BACKGAMMON_DB" in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b", 'export DISCORD_TOKEN = "a.b" # é', "DISCORD_TOKEN=Bot a.b "]
)
def test_env_files_as_people_save_them(tmp_path, encoding, line):
    (tmp_path / ".env").write_bytes(f"{line}\r\n".encode(encoding))
    assert load_settings().token == "a.b"
    assert "a.b" not in repr(load_settings())
