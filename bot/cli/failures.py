"""What stops a subcommand, and the one sentence that says how to put it right."""

from pathlib import Path

from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import plain
from bot.rules.errors import Refusal
from data.errors import StorageError, Trouble

STORAGE = Family("storage.", Trouble)


class HostError(Exception):
    """Something that the host must put right. `key` names the message that says how."""

    def __init__(self, key: str, **facts: object) -> None:
        super().__init__(key)
        self.key = key
        self.facts = facts


def explain(error: HostError | StorageError | Refusal, wording: Wording) -> str:
    if isinstance(error, StorageError):
        facts = {"path": error.path, "setting": "BACKGAMMON_DB"} | error.facts
        return wording.say(STORAGE[error.trouble], **facts)
    if isinstance(error, Refusal):
        return plain(wording.refusal(error))
    return wording.say(error.key, **error.facts)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise HostError("host.unwritable_file", path=path, cause=error.strerror) from error
