"""What stops a subcommand, and the one sentence that says how to put it right."""

from bot.presenter.markup import plain
from bot.presenter.voice import Voice
from bot.rules.errors import Refusal
from data.errors import StorageError


class HostError(Exception):
    """Something that the host must put right. `key` names the message that says how."""

    def __init__(self, key: str, **facts: object) -> None:
        super().__init__(key)
        self.key = key
        self.facts = facts


def explain(error: HostError | StorageError | Refusal, voice: Voice) -> str:
    if isinstance(error, StorageError):
        return voice.say(f"storage.{error.trouble}", path=error.path)
    if isinstance(error, Refusal):
        return plain(voice.refusal(error))
    return voice.say(error.key, **error.facts)
