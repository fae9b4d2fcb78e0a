"""Turns a message's name and facts into a sentence."""

from dataclasses import dataclass
from datetime import date, datetime

from babel.dates import format_date

from bot.app.core.errors import Cause
from bot.app.core.parties import Computer, Party, Team, TeamName
from bot.app.core.places import Link
from bot.app.groups.group import GroupCause
from bot.app.matches.challenges.set_positions import StartCause
from bot.app.study.answers import AnswerCause
from bot.app.times.errors import BadTime
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.reports.claims import ReportCause
from bot.engine.opponent import Strength
from bot.engine.review_queue import QueueLimit
from bot.engine.workers import Outage
from bot.groups.chouette.moves import ChouetteCause
from bot.presenter.wording.catalogue import ENGLISH, Family, template
from bot.presenter.wording.markup import escape, plain
from bot.presenter.wording.venues import IN_CHAT, Venue, naming_only, needed_by
from bot.records.errors import Location, PositionCause, RecordCause
from bot.records.rating_sheets import SheetCause
from bot.rules.errors import Refusal, RuleCause
from bot.rules.match import Level
from bot.rules.notation import Leg
from bot.rules.plays import Play
from bot.rules.terms import TermsCause

QUOTE_LENGTH = 60

REFUSAL = Family(
    "refusal.",
    [
        *RuleCause,
        *Cause,
        *RecordCause,
        *PositionCause,
        *StartCause,
        *SheetCause,
        *BadTime,
        *EventCause,
        *ReportCause,
        *GroupCause,
        *TermsCause,
        *ChouetteCause,
        *Outage,
        *QueueLimit,
        *AnswerCause,
    ],
)
COMPUTER = Family("name.", Strength)
TEAM = Family("name.team_", TeamName)
LEVEL = Family("level.", [level.name.lower() for level in Level])


@dataclass(frozen=True, slots=True)
class Wording:
    """Speaks one language, in Discord's markup. Facts that are strings are taken as markup."""

    language: str = ENGLISH
    on_discord: bool = True
    """Outside Discord there are no buttons, mentions or live timestamps."""
    can_attach: bool = True
    venue: Venue = Venue.HOME_SERVER
    has_commands: bool = True
    """It is False where a reader may only be tapping on an app that someone else installed."""

    def offers(self, command: str) -> bool:
        return self.has_commands and self.venue >= needed_by(command)

    def say(self, key: str, **facts: object) -> str:
        """Returns a message with its facts filled in. A fact named `n` chooses the plural form."""
        n = facts.get("n")
        key = IN_CHAT.get(key, key) if self.venue is Venue.CHAT else key
        text = template(self.language, key, n if isinstance(n, int) else 1)
        if self.venue < Venue.HOME_SERVER or not self.has_commands:
            text = naming_only(self.offers, text)
        return text.format_map({name: self._word(fact) for name, fact in facts.items()})

    def plain(self, key: str, **facts: object) -> str:
        return plain(self.say(key, **facts))

    def refusal(self, refusal: Refusal) -> str:
        facts = dict(refusal.facts)
        if isinstance(quoted := facts.get("text"), str):
            facts["text"] = escape(quoted[:QUOTE_LENGTH])
        if "line" in facts:
            facts["where"] = self._where(facts["line"])
        return self.say(REFUSAL[refusal.cause], **facts)

    def _where(self, line: object) -> str:
        if not isinstance(line, Location):
            return self.say("where.line", line=line)
        if line.move:
            return self.say("where.move", game=line.game, move=line.move)
        return self.say("where.game", game=line.game)

    def name(self, party: Party) -> str:
        if isinstance(party, Computer):
            return self.say(COMPUTER[party.strength])
        if isinstance(party, Team):
            return self.say(TEAM[party.team])
        return escape(party.label) or self.say("name.forgotten")

    def mention(self, party: Party) -> str:
        if self.on_discord and party.user_ids:
            return " ".join(f"<@{user_id}>" for user_id in party.user_ids)
        return self._word(party)

    def when(self, moment: float, style: str = "R") -> str:
        """Writes a time that each reader sees in their own zone. Style R is relative, d a date."""
        if self.on_discord:
            return f"<t:{int(moment)}:{style}>"
        return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"

    def moment(self, moment: float) -> str:
        """Returns the day and time, and how long until then."""
        return f"{self.when(moment, 'F')} ({self.when(moment)})"

    def link(self, link: Link) -> str:
        """Returns a message's address, which Discord shows as its channel's name."""
        server = "@me" if link.where.is_chat else link.where.server_id
        parts = filter(None, (server, link.where.channel_id, link.message_id))
        return "https://discord.com/channels/" + "/".join(map(str, parts))

    def _word(self, fact: object) -> str:
        match fact:
            case str():
                return fact
            case Level():
                return self.say(LEVEL[fact.name.lower()])
            case int():
                return str(fact)
            case Party():
                return f"**{self.name(fact)}**"
            case Play() | Leg():
                return f"`{fact}`"
            case Link():
                return self.link(fact)
            case datetime():
                return self.when(fact.timestamp())
            case date():
                return format_date(fact, "full", self.language)
            case Refusal():
                return self.refusal(fact)
            case list([*most, last]) if most:
                return self.say("list.and", most=", ".join(map(self._word, most)), last=last)
            case list([only]):
                return self._word(only)
            case _:
                return str(fact)
