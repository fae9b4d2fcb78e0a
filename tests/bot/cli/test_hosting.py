"""The real process: stopping it, copying its database, and running two."""

import asyncio
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from bot.cli.failures import HostError, explain
from bot.cli.hosting.backup import back_up
from bot.cli.settings import load_settings
from bot.presenter.wording import Wording
from tests.bot.cli.process import finish, launch, run
from tests.fake_discord.server import FakeDiscord
from tests.marks import needs_engine


@pytest.fixture
async def host():
    """Gives a fake Discord, and a function that starts a bot against it."""
    async with AsyncExitStack() as stack:

        async def open_fake(shards=1):
            fake = await stack.enter_async_context(FakeDiscord(shards=shards))

            async def start(shard=0, **settings):
                process = await launch(fake.url, "run", DISCORD_TOKEN=fake.token, **settings)
                stack.push_async_callback(kill, process)
                await fake.ready(timeout=60, shards=[shard])
                return process

            return fake, start

        yield open_fake


async def kill(process):
    if process.returncode is None:
        process.kill()
    await process.wait()


async def begin(fake, shard=0):
    guild = fake.guild(shard)
    channel, alice = guild.channel(), guild.member("Alice")
    await guild.member("Bob").click((await alice.command(channel, "challenge")).message, "Accept")
    await fake.until(lambda: channel.messages[-1].attachments)
    return channel, alice


async def boards_noted(database):
    with closing(sqlite3.connect(database)) as db:
        async with asyncio.timeout(20):
            while db.execute("SELECT 1 FROM jobs WHERE kind = 'show board'").fetchall():  # noqa: ASYNC110
                await asyncio.sleep(0.01)


async def test_sigterm_finishes_the_move_in_hand_and_exits_cleanly(host, tmp_path):
    fake, start = await host()
    process = await start()
    channel, alice = await begin(fake)
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        await alice.command(channel, "resign", level="backgammon")
        process.terminate()
        # The first may overtake the signal.
        answers = [(await alice.command(channel, "help")).message.text for _ in range(3)]
        assert "restarting" in answers[-1]
        db.execute("ROLLBACK")
        secret = db.execute("SELECT secret FROM matches").fetchone()[0]
    code, output = await finish(process)
    assert (code, "Traceback" in output) == (0, False)
    assert "wins 3 points" in channel.messages[-1].text
    assert "match 1 ended" in output
    assert not any(word in output for word in (fake.token, secret.hex(), "Alice", "token-"))


async def test_a_backup_made_while_the_bot_runs_restores_the_game(host, tmp_path):
    fake, start = await host()
    process = await start()
    channel, alice = await begin(fake)
    position = (await alice.command(channel, "position")).message.text
    assert (await asyncio.to_thread(run, "backup", "copy.db")).returncode == 0
    await alice.command(channel, "resign", level="backgammon")
    await kill(process)

    for suffix in ("", "-wal", "-shm"):
        (tmp_path / f"games.db{suffix}").unlink()
    shutil.copy(tmp_path / "copy.db", tmp_path / "games.db")
    await start()
    assert (await alice.command(channel, "position")).message.text == position


async def test_a_running_bot_backs_itself_up_and_shuts_out_only_a_second_bot(host, tmp_path):
    fake, start = await host()
    await start()
    (tmp_path / "link.db").symlink_to("games.db")
    second = await launch(fake.url, "run", DISCORD_TOKEN=fake.token, BACKGAMMON_DB="link.db")
    code, output = await finish(second)
    assert (code, output.count("\n")) == (1, 1)
    assert "already running" in output
    assert "167 pips" in (await asyncio.to_thread(run, "play")).stdout
    _, output = await finish(await launch(fake.url, "doctor", DISCORD_TOKEN=fake.token))
    assert "passes a full integrity check" in output
    assert f"the newest is {tmp_path / 'backups' / 'games.db.0001.'}" in output


def test_a_backup_overwrites_nothing_but_an_earlier_backup(tmp_path, new_database):
    def refusal(place):
        with pytest.raises(HostError) as refused:
            back_up(new_database, place, Wording())
        return explain(refused.value, Wording())

    (tmp_path / "notes.txt").write_text("mine")
    shutil.copy(new_database, tmp_path / "other-shard.db")
    for name in ("games.db", "games.db-wal", "notes.txt", "other-shard.db"):
        assert "left alone" in refusal(name)
    assert "folder exists" in refusal("missing/")
    for place in ("copy.db", "copy.db", "."):
        back_up(new_database, place, Wording())
    assert len(list(tmp_path.glob("backgammon-*.db"))) == 1
    new_database.write_bytes(b"")
    assert "no database" in refusal("copy.db")
    new_database.unlink()
    assert "no database" in run("backup", "copy.db").stderr


def test_a_backup_does_not_wait_for_discords_library_to_load(new_database):
    done = run("backup", "copy.db", afresh=True, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "sqlite3" in imported, "discord" in imported) == (0, True, False)


@pytest.mark.parametrize("databases", [("a.db", "b.db"), ("a.db", "a.db")])
async def test_two_processes_each_look_after_their_own_shards(host, databases):
    fake, start = await host(shards=2)

    async def start_shard(shard):
        settings = {"BACKGAMMON_SHARD_COUNT": "2", "BACKGAMMON_SHARD_IDS": str(shard)}
        return await start(shard, BACKGAMMON_DB=databases[shard], **settings)

    processes = [await start_shard(shard) for shard in (0, 1)]
    channels = [(await begin(fake, shard))[0] for shard in (0, 1)]
    for database in databases:
        await boards_noted(database)
    await kill(processes[1])
    for database in databases:
        with closing(sqlite3.connect(database)) as db, db:
            db.execute(
                "REPLACE INTO jobs (kind, due_at, server_id, match_id)"
                " SELECT 'show board', 0, server_id, id FROM matches"
            )
    await fake.until(lambda: len(channels[0].ever) == 3)
    await asyncio.sleep(1)
    assert len(channels[1].ever) == 2
    await start_shard(1)
    await fake.until(lambda: len(channels[1].ever) == 3)
    assert fake.violations == []


@pytest.mark.parametrize(
    ("count", "ids", "expected"),
    [
        ("8", "0, 2 4-6", [0, 2, 4, 5, 6]),
        ("2", "", None),
        ("2", "2", 0),
        ("", "0", 0),
        ("x", "", 0),
    ],
)
def test_shard_settings(monkeypatch, count, ids, expected):
    monkeypatch.setenv("BACKGAMMON_SHARD_COUNT", count)
    monkeypatch.setenv("BACKGAMMON_SHARD_IDS", ids)
    if expected == 0:
        with pytest.raises(HostError, match="bad_shard"):
            load_settings()
    else:
        assert load_settings().shard_ids == expected


@needs_engine
async def test_doctor(host, tmp_path):
    fake, _ = await host()
    fake.user_installs = False
    code, output = await finish(await launch(fake.url, "doctor", DISCORD_TOKEN=fake.token))
    assert (code, [line[:2] for line in output.splitlines()]) == (0, ["ok"] * 5)
    assert "tick User Install" in output

    (tmp_path / "games.db").write_text("not a database" * 100)
    (tmp_path / "bgsage.py").write_text("raise ImportError")
    settings = {"DISCORD_TOKEN": "wrong", "BACKGAMMON_BACKUP_DIR": "x" * 300}
    code, output = await finish(await launch(fake.url, "doctor", **settings))
    assert code == 1
    for fix in (
        "reset it on the Bot page",
        "restore a backup",
        "fresh environment",
        "another folder",
    ):
        assert fix in output
