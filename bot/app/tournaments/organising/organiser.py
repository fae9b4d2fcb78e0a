"""Who is organising, and the question that comes before what cannot be undone."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.parties import Party
from bot.app.tournaments import announcements
from bot.app.tournaments.announcements import News
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures.fixture import Fixture
from bot.app.tournaments.tournament import Tournament, find_entry
from bot.rules.errors import Refusal
from data.storage.database import Reader, Transaction


class Organiser(NamedTuple):
    caller: Caller
    is_manager: bool

    async def check_impartial(
        self, db: Reader, tournament: Tournament, affected: Iterable[Fixture]
    ) -> None:
        own = None if self.is_manager else await find_entry(db, tournament, self.caller.person)
        if own and any(own.id in (each.first_id, each.second_id) for each in affected):
            raise Refusal(EventCause.OWN_MATCH)

    async def announce(
        self,
        db: Transaction,
        tournament: Tournament,
        news: News,
        player_ids: Sequence[int] = (),
        number: int = 0,
    ) -> None:
        author = await self.caller.person.enrol(db, tournament.server_id)
        await announcements.announce(db, tournament.id, news, player_ids, author.id, number)


class Asked(StrEnum):
    START_EARLY = auto()
    END = auto()
    CANCEL = auto()
    CANCEL_WHICH = auto()
    CANCEL_APPOINTMENT = auto()
    REMOVE = auto()
    REPLACE = auto()
    RULE = auto()
    CORRECT = auto()
    VOID = auto()


class Confirmation(NamedTuple):
    """Returned, with nothing changed, by a use case that must be confirmed first."""

    asked: Asked
    tournament: Tournament
    players: Sequence[Party] = ()
    matches_lost: int = 0
    """This counts the matches that have begun, and would be undone."""
