"""Settings, from the environment or else a `.env` file in the working directory."""

import io
import os
import re
import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.app.hosting.backup_folder import BackupFolder
from bot.cli.failures import HostError
from bot.records.encoding import decode

if TYPE_CHECKING:
    from bot.web.address import Address

BACKUPS_KEPT = 7
ON = ("on", "yes", "true", "1")
OFF = ("off", "no", "false", "none", "0")


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    backups: BackupFolder
    shard_count: int | None = None
    """With None, the bot takes the number that Discord recommends."""
    shard_ids: list[int] | None = None
    """With None, this process runs every shard."""
    auto_review: bool = True
    web: "Address | None" = None
    """With None, the live board is off."""


def load_settings() -> Settings:
    saved = _env_file(Path(".env"))
    if saved.get("DISCORD_TOKEN"):
        _keep_private(Path(".env"))

    def setting(name: str) -> str:
        return (os.environ.get(name, "").strip() or saved.get(name) or "").strip().strip("\"'")

    count = _shard_count(setting("BACKGAMMON_SHARD_COUNT"))
    database = _database(setting("BACKGAMMON_DB"))
    folder = setting("BACKGAMMON_BACKUP_DIR")
    return Settings(
        token=re.sub(r"^Bot\s+", "", setting("DISCORD_TOKEN")),
        database=database,
        backups=BackupFolder(
            database,
            keep=_backups_kept(setting("BACKGAMMON_BACKUPS")),
            chosen=_path("BACKGAMMON_BACKUP_DIR", folder) if folder else None,
        ),
        shard_count=count,
        shard_ids=shard_ids(setting("BACKGAMMON_SHARD_IDS"), count),
        auto_review=_auto_review(setting("BACKGAMMON_AUTO_REVIEW")),
        web=_web(setting("BACKGAMMON_WEB_URL"), setting("BACKGAMMON_WEB_LISTEN")),
    )


def _web(public: str, listen: str) -> "Address | None":
    if public.lower() in ("", *OFF):
        return None
    if public.lower() in ON:
        raise HostError("host.bad_web_url")
    # With the live board off, none of it is loaded.
    from bot.cli.web_settings import web_address

    return web_address(public, listen)


def _database(text: str) -> Path:
    if not text:
        try:
            return user_data_path("backgammon-bot", appauthor=False) / "backgammon.db"
        except RuntimeError as error:
            raise HostError("host.no_home") from error
    path = _path("BACKGAMMON_DB", text)
    # Any other fault in the path is explained by whatever opens it.
    with suppress(OSError):
        if path.is_dir():
            raise HostError("host.database_is_folder", path=path)
    return path


def _path(name: str, text: str) -> Path:
    # Between double quotes in a .env file, the \b of C:\bot is read as a backspace.
    if re.search(r"[\x00-\x1f]", text):
        raise HostError("host.control_in_path", setting=name)
    try:
        os.fsencode(text)
        return Path(text).expanduser()
    except UnicodeEncodeError as error:
        raise HostError("host.path_outside_locale", setting=name) from error
    except RuntimeError as error:
        raise HostError("host.unknown_home", setting=name) from error


def _backups_kept(text: str) -> int:
    if text.lower() in OFF:
        return 0
    if text and not re.fullmatch(r"[0-9]{1,4}", text):
        raise HostError("host.bad_backups")
    return int(text) if text else BACKUPS_KEPT


def _auto_review(text: str) -> bool:
    if text.lower() not in ("", *ON, *OFF):
        raise HostError("host.bad_auto_review")
    return text.lower() not in OFF


def _shard_count(text: str) -> int | None:
    if text and not re.fullmatch(r"[1-9][0-9]{0,3}", text):
        raise HostError("host.bad_shard_count")
    return int(text) if text else None


def shard_ids(text: str, count: int | None) -> list[int] | None:
    """Reads shard numbers and ranges, such as `0,1` or `4-7`."""
    ids: set[int] = set()
    for part in re.findall(r"[^,\s\[\]]+", re.sub(r"\s*-\s*", "-", text)):
        span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not (span and count and int(span[1]) <= int(span[2] or span[1]) < count):
            raise HostError("host.bad_shard_ids")
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(ids) or None


def _env_file(path: Path) -> dict[str, str | None]:
    try:
        # A folder called .env is some people's virtual environment.
        text = decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise HostError("host.bad_env_file", path=path.resolve()) from error
    return dotenv_values(stream=io.StringIO(text, newline=None))


def _keep_private(path: Path) -> None:
    """Makes the file readable by its owner alone. Another owner may share it with a group."""
    mode = stat.S_IMODE(path.stat().st_mode)
    try:
        if mode & ~stat.S_IRWXU:
            path.chmod(mode & stat.S_IRWXU)
    except OSError as error:
        if mode & stat.S_IROTH:
            raise HostError("host.token_exposed", path=path.resolve()) from error
