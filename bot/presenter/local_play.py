"""The words for playing with no Discord."""

from bot.app.games.local_games import Pair
from bot.presenter.page_wording import PageWording
from bot.presenter.wording import Wording

WITHOUT_DISCORD = {
    "page.link_spent": "local.link_spent",
    "page.signed_out": "local.signed_out",
    "refusal.link_spent": "local.link_spent",
    "refusal.signed_out": "local.signed_out",
    "typed.over": "local.over",
}
"""The messages that name Discord's commands, and what the local page says in their place."""


class LocalWording(PageWording):
    def say(self, key: str, **facts: object) -> str:
        return super().say(WITHOUT_DISCORD.get(key, key), **facts)


def local_pair(wording: Wording) -> Pair:
    return Pair.named(wording.say("seat.white"), wording.say("seat.black"))
