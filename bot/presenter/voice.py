"""Turns a message's name and facts into a sentence."""

from dataclasses import dataclass
from datetime import datetime

from bot.presenter.catalogue import ENGLISH, template
from bot.presenter.markup import escape, plain
from bot.rules.errors import Refusal
from bot.rules.match import Level
from bot.rules.notation import Leg
from bot.rules.plays import Play
from data.players import Player

QUOTE_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Voice:
    """Speaks one language, in Discord's markup. Facts that are strings are taken as markup."""

    language: str = ENGLISH
    on_discord: bool = True
    """Elsewhere there are no buttons, mentions or live timestamps."""
    can_attach: bool = True

    def say(self, key: str, **facts: object) -> str:
        """A fact named `n` chooses the plural form."""
        n = facts.get("n")
        text = template(self.language, key, n if isinstance(n, int) else 1)
        return text.format_map({name: self._word(fact) for name, fact in facts.items()})

    def plain(self, key: str, **facts: object) -> str:
        return plain(self.say(key, **facts))

    def refusal(self, refusal: Refusal) -> str:
        facts = dict(refusal.facts)
        if isinstance(quoted := facts.get("text"), str):
            facts["text"] = escape(quoted[:QUOTE_LENGTH])
        return self.say(f"refusal.{refusal.cause}", **facts)

    def name(self, player: Player) -> str:
        if player.computer:
            return self.say(f"name.{player.computer}")
        return escape(player.name) or self.say("name.forgotten")

    def mention(self, player: Player) -> str:
        if self.on_discord and player.user_id:
            return f"<@{player.user_id}>"
        return self._word(player)

    def when(self, moment: float, style: str = "R") -> str:
        """Each reader sees it in their own time zone: R is relative, d is a date."""
        if self.on_discord:
            return f"<t:{int(moment)}:{style}>"
        return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"

    def _word(self, fact: object) -> str:
        match fact:
            case str():
                return fact
            case Player():
                return f"**{self.name(fact)}**"
            case Play() | Leg():
                return f"`{fact}`"
            case Refusal():
                return self.refusal(fact)
            case Level():
                return self.say(f"level.{fact.name.lower()}")
            case list([*most, last]) if most:
                return self.say("list.and", most=", ".join(map(self._word, most)), last=last)
            case list([only]):
                return self._word(only)
            case _:
                return str(fact)
