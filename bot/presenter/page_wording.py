"""The words of a page, where no slash command can be typed, and of playing with no Discord."""

from dataclasses import dataclass

from bot.app.games.local_games import Pair
from bot.groups.choices import NAMED
from bot.presenter.wording import Wording
from bot.rules.actions import Action, Beaver, EndSession, NextGame

ON_A_PAGE = {
    "confirm.or_less": "on_page.or_less",
    "refusal.answer_double": "on_page.answer_double",
    "refusal.bad_draft": "on_page.bad_draft",
    "refusal.gone": "on_page.gone",
    "refusal.match_over": "on_page.match_over",
    "refusal.not_seen": "on_page.moved_on",
    "refusal.old_board": "on_page.moved_on",
    "refusal.resign_higher": "on_page.resign_higher",
    "refusal.roll_first": "on_page.roll_first",
    "refusal.unknown_control": "refusal.unreadable_message",
    "reply.failed": "on_page.failed",
    "typed.over": "on_page.over",
}
"""The messages that name a command, and what a page says in their place."""


WITHOUT_DISCORD = {
    "page.link_spent": "local.link_spent",
    "page.signed_out": "local.signed_out",
    "refusal.link_spent": "local.link_spent",
    "refusal.signed_out": "local.signed_out",
    "typed.over": "local.over",
}
"""The messages that name Discord's commands, and what the local page says in their place."""


@dataclass(frozen=True, slots=True)
class PageWording(Wording):
    is_local: bool = False

    def when(self, moment: float, style: str = "R") -> str:
        """Leaves the zone to the browser, since a page's reader need not live in the host's."""
        if self.is_local:
            return Wording.when(self, moment, style)
        return f"<t:{int(moment)}:f>"

    def say(self, key: str, **facts: object) -> str:
        key = WITHOUT_DISCORD.get(key, key) if self.is_local else key
        return Wording.say(self, ON_A_PAGE.get(key, key), **facts)


_SESSION_WORDS: dict[str, Action] = {
    "typed.beaver_words": Beaver(),
    "typed.next_words": NextGame(),
    "typed.end_words": EndSession(),
}
_COMMANDS = ("roll", "double", "take", "pass", "accept", "decline")


def action_named(wording: Wording, text: str) -> Action | None:
    """Returns the action for typed words such as "take" or "Next game", with or without a slash.

    A session's words are understood in the reader's language as well as in English.
    """
    words = " ".join(text.casefold().replace("_", " ").split()).strip("/.!")
    for key, action in _SESSION_WORDS.items():
        if any(words in each.say(key).split(", ") for each in (wording, Wording())):
            return action
    return NAMED[words] if words in _COMMANDS else None


def local_pair(wording: Wording) -> Pair:
    return Pair.named(wording.say("seat.white"), wording.say("seat.black"))
