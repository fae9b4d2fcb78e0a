"""Lists of people that stay short."""

from collections.abc import Sequence

from bot.app.core.parties import Party
from bot.presenter.cards import room_beside
from bot.presenter.wording import Wording


def some_names(wording: Wording, people: Sequence[Party], room: int) -> str:
    """Lists as many people as fit in about `room` characters, and counts the rest."""
    shown: list[str] = []
    for person in people:
        if room_beside("") - room_beside(*shown, wording.name(person)) > room:
            return ", ".join([*shown, wording.say("event.more", n=len(people) - len(shown))])
        shown.append(wording.name(person))
    return ", ".join(shown) or "–"
