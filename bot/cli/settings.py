"""Settings, from the environment or else a `.env` file in the working directory."""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.records.encoding import decode


class HostError(Exception):
    """Something that the host must put right. `key` names the message that says how."""

    def __init__(self, key: str, **facts: object) -> None:
        super().__init__(key)
        self.key = key
        self.facts = facts


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: Path


def load_settings() -> Settings:
    saved = _env_file(Path(".env"))

    def setting(name: str) -> str:
        return (os.environ.get(name, "").strip() or saved.get(name) or "").strip().strip("\"'")

    default = user_data_path("backgammon-bot", appauthor=False) / "backgammon.db"
    return Settings(
        token=re.sub(r"^Bot\s+", "", setting("DISCORD_TOKEN")),
        database=Path(setting("BACKGAMMON_DB") or default).expanduser(),
    )


def _env_file(path: Path) -> dict[str, str | None]:
    try:
        # A folder called .env is some people's virtual environment.
        text = decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise HostError("host.bad_env_file", path=path.resolve()) from error
    return dotenv_values(stream=io.StringIO(text, newline=None))
