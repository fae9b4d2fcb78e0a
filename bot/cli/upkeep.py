"""`backup` and `doctor`."""

import asyncio
import os
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import discord

from bot.cli.failures import HostError, explain
from bot.cli.serve import check_token, explaining_discord
from bot.cli.settings import Settings
from bot.engine import sage
from bot.engine.workers import Engine, Outage, Priority
from bot.presenter.diagrams import diagram_scene
from bot.presenter.voice import Voice
from bot.rules.errors import Refusal
from bot.rules.match import Match
from data import files, schema
from data.errors import StorageError, Trouble
from render.board import draw_board


def backup(database: Path, place: str, voice: Voice) -> None:
    # An emptied database must not take the place of a good backup.
    if not database.is_file() or files.inspect(database) == 0:
        raise HostError("host.no_database", path=database)
    target = Path(place)
    if target.is_dir() or place.endswith(("/", os.sep)):
        target /= f"backgammon-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    side_file = target.name in (f"{database.name}-wal", f"{database.name}-shm")
    if side_file or (
        target.exists() and (target.samefile(database) or not files.is_backup(target))
    ):
        raise HostError("host.backup_in_the_way", path=target)
    try:
        files.back_up(database, target)
    except StorageError as error:
        if error.path == target:
            raise HostError("host.backup_failed", path=target) from error
        raise
    print(voice.say("host.backed_up", path=target))


def doctor(settings: Settings, voice: Voice) -> bool:
    """Prints a line for each check, with the fix for one that fails. True if none did."""
    checks: dict[str, Callable[[], str]] = {
        "token": lambda: _check_login(settings.token, voice),
        "database": lambda: _check_database(settings.database, voice),
        "fonts": lambda: _check_fonts(voice),
        "engine": lambda: _check_engine(voice),
    }
    healthy = True
    for name, check in checks.items():
        try:
            key, finding = "doctor.ok", check()
        except (HostError, StorageError) as error:
            key, finding, healthy = "doctor.problem", explain(error, voice), False
        print(voice.say(key, check=voice.say(f"doctor.{name}"), finding=finding), flush=True)
    return healthy


def _check_login(token: str, voice: Voice) -> str:
    async def log_in() -> str:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            return str(client.user)

    check_token(token)
    with explaining_discord():
        return voice.say("doctor.logged_in", name=asyncio.run(log_in()))


def _check_database(path: Path, voice: Voice) -> str:
    with files.explaining(path):
        if path.exists() and path.stat().st_size:
            schema.usable_version(path, "integrity_check")
            return voice.say("doctor.sound", path=path)
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise StorageError(Trouble.UNWRITABLE, path)
    return voice.say("doctor.to_be_created", path=path)


def _check_fonts(voice: Voice) -> str:
    try:
        draw_board(diagram_scene(voice, Match()))
    except Exception as error:
        raise HostError("host.no_fonts", cause=type(error).__name__) from error
    return voice.say("doctor.drew")


def _check_engine(voice: Voice) -> str:
    async def think() -> None:
        engine = Engine()
        try:
            await engine.run(Priority.MOVE, sage.judge_cube, Match(has_cube=True))
        finally:
            await engine.close()

    try:
        asyncio.run(think())
    except Exception as error:
        missing = isinstance(error, Refusal) and error.cause is Outage.ENGINE_MISSING
        raise HostError("host.no_engine" if missing else "host.broken_engine") from error
    return voice.say("doctor.thought")
