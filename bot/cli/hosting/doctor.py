"""The `doctor` subcommand, which checks that the bot can run."""

import asyncio
from collections.abc import Callable

import discord

from bot.app.hosting import database_file
from bot.app.hosting.backup_folder import BackupFolder
from bot.cli.failures import HostError, explain
from bot.cli.hosting.serve import check_token, explaining_discord
from bot.cli.settings import Settings
from bot.discord_ui.gateway.registration import personal_link
from bot.engine import sage
from bot.engine.workers import Engine, Outage, Priority
from bot.presenter.study.diagrams import diagram_scene
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal
from bot.rules.match import Match
from data.errors import StorageError
from render.board.picture import draw_board
from render.drawing.fonts import has_glyph

_PACKAGED_SCRIPTS = ("محمد דוד", "สมชาย किशोर")


def check_everything(settings: Settings, wording: Wording) -> bool:
    """Prints a line for each check, with the fix for one that fails. True if none did."""
    checks: dict[str, Callable[[], str]] = {
        "doctor.token": lambda: _check_login(settings.token, wording),
        "doctor.database": lambda: _check_database(settings.backups, wording),
        "doctor.backups": lambda: _check_backups(settings.backups, wording),
        "doctor.fonts": lambda: _check_fonts(wording),
        "doctor.engine": lambda: _check_engine(wording),
    }
    if address := settings.web:
        from bot.cli.hosting import live_board

        checks["doctor.web"] = lambda: live_board.check(settings, address, wording)
    healthy = True
    for name, check in checks.items():
        try:
            key, finding = "doctor.ok", check()
        except (HostError, StorageError) as error:
            key, finding, healthy = "doctor.problem", explain(error, wording), False
        print(wording.say(key, check=wording.say(name), finding=finding), flush=True)
    return healthy


def _check_login(token: str, wording: Wording) -> str:
    async def log_in() -> str:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            is_on = personal_link(client) is not None
            installs = wording.say("doctor.installs_on" if is_on else "doctor.installs_off")
            return f"{wording.say('doctor.logged_in', name=str(client.user))} {installs}"

    check_token(token)
    with explaining_discord():
        return asyncio.run(log_in())


def _check_database(backups: BackupFolder, wording: Wording) -> str:
    path = backups.database
    database_file.refuse_unsafe_start(backups)
    found = database_file.check(path)
    return wording.say("doctor.sound" if found else "doctor.to_be_created", path=path)


def _check_backups(folder: BackupFolder, wording: Wording) -> str:
    if not folder.keep:
        return wording.say("doctor.backups_off")
    try:
        database_file.check_place(folder.path / folder.database.name)
        backups = folder.backups()
    except (OSError, StorageError) as error:
        raise HostError("host.backups_unwritable", path=folder.path) from error
    if backups:
        return wording.say("doctor.newest_backup", path=backups[-1].path)
    return wording.say("doctor.no_backup_yet", path=folder.path)


def _check_fonts(wording: Wording) -> str:
    try:
        draw_board(diagram_scene(wording, Match(), [(name,) for name in _PACKAGED_SCRIPTS]))
    except Exception as error:
        raise HostError("host.no_fonts", cause=type(error).__name__) from error
    findings = [wording.say("doctor.drew")]
    if not all(map(has_glyph, "李さ김")):
        findings.append(wording.say("doctor.no_cjk_font"))
    if not has_glyph("🎲"):
        findings.append(wording.say("doctor.no_emoji_font"))
    return " ".join(findings)


def _check_engine(wording: Wording) -> str:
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
    return wording.say("doctor.thought")
