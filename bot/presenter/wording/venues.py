"""Which commands are offered where. Registration, `/help` and every message go by this."""

import re
from collections.abc import Callable
from enum import IntEnum

from bot.presenter.wording.catalogue import Family


class Venue(IntEnum):
    """Where the app is being used. Each venue has all that those before it have."""

    CHAT = 0
    """A direct or group message."""
    VISITED_SERVER = 1
    """A server in which a person has installed the app, and the server has not."""
    HOME_SERVER = 2
    """A server that has installed the app, with or without the bot user."""


_COMMANDS_FROM = {
    Venue.CHAT: """
        challenge practice move roll double take pass beaver resign board position games watch open
        hint diagram review replay drill Analyse leaderboard profile history
        help learn rules settings forget
    """,
    # Games in a chat have no clock to stop.
    Venue.VISITED_SERVER: "holiday",
    Venue.HOME_SERVER: "admin chouette puzzle report team tournament",
}
NEEDS = {name: venue for venue, names in _COMMANDS_FROM.items() for name in names.split()}
"""The least that each command needs. One that is not listed cannot be registered."""

IN_CHAT = Family(
    "in_chat.",
    [
        "button.forget",
        "confirm.forget",
        "confirm.forget_matches",
        "drill.none",
        "games.none",
        "history.empty",
        "leaderboard.exported",
        "profile.title",
        "refusal.never_played",
        "refusal.no_such_season",
        "refusal.nothing_to_review",
        "settings.note",
        "settings.title",
        "watch.none",
    ],
)
"""The messages that speak of a server, and what a chat is told in their place."""

_COMMAND = re.compile(rf"`/({'|'.join(NEEDS)})\b")
# A question stays with the sentence that answers it.
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!]) ")


def needed_by(command: str) -> Venue:
    return NEEDS[command]


def naming_only(offers: Callable[[str], bool], message: str) -> str:
    """Leaves out each sentence, after the first, that names a command which is not offered."""
    first, *rest = (_BETWEEN_SENTENCES.split(line) for line in message.split("\n"))

    def kept(sentences: list[str]) -> list[str]:
        return [each for each in sentences if all(map(offers, _COMMAND.findall(each)))]

    lines = [first[:1] + kept(first[1:]), *map(kept, rest)]
    return "\n".join(" ".join(line) for line in lines if line)
