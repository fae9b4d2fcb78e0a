"""News for an event's channel. It is stored with the change that it tells of, and posted later."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.app import outbox
from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.jobs.kinds import Subject
from bot.app.outbox import OneOff
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import load
from data.storage.database import Transaction

MOST_NAMED = 70
"""The mentions that fit in one message."""


ANNOUNCEMENT = OneOff("announcement", Subject.EVENT)


class News(StrEnum):
    CHECK_IN = auto()
    STARTED = auto()
    TOO_FEW = auto()
    FINISHED = auto()
    DELAYED = auto()
    TWO_NO_SHOWS = auto()
    VOID_STANDS = auto()
    VOID_REPLAYED = auto()
    RESTORED = auto()

    # An organiser's rulings.
    ADDED = auto()
    REMOVED = auto()
    REPLACED = auto()
    ADJUDICATED = auto()
    FORFEIT = auto()
    DOUBLE_FORFEIT = auto()
    REPLAY = auto()
    POSTPONED = auto()
    EXTENDED = auto()
    EXTENDED_FOR = auto()
    APPOINTMENT_CANCELLED = auto()
    PAUSED = auto()
    RESUMED = auto()
    CANCELLED = auto()


@dataclass(frozen=True, slots=True)
class Announcement:
    news: News
    overview: Overview
    author: Party | None
    players: list[Party]
    number: int
    """Seconds added to a deadline, or how many later matches a ruling undid."""

    @property
    def is_out_of_date(self) -> bool:
        return self.news is News.DELAYED and self.overview.tournament.delay is None


async def announce(
    db: Transaction,
    tournament_id: int,
    news: News,
    player_ids: Sequence[int] = (),
    author_id: int | None = None,
    number: int = 0,
) -> None:
    for at in range(0, len(player_ids) or 1, MOST_NAMED):
        named = player_ids[at : at + MOST_NAMED]
        facts = {"news": news, "author": author_id, "players": named, "number": number}
        await ANNOUNCEMENT.post(db, tournament_id, facts, at=0)


async def withdraw(db: Transaction, tournament_id: int, news: News) -> bool:
    """Drops any such news that has yet to be told, and returns whether there was some."""
    waiting = await ANNOUNCEMENT.all_about(db, tournament_id)
    untold = [entry for entry in waiting if entry.facts["news"] == news]
    for entry in untold:
        await outbox.remove(db, entry)
    return bool(untold)


async def read(services: Services, entry: outbox.OutboxEntry) -> Announcement:
    db, facts = services.db.reader, entry.facts
    author = [facts["author"]] if facts["author"] else []
    parties = await parties_by_id(db, entry.server_id, [*author, *facts["players"]])
    return Announcement(
        News(facts["news"]),
        await overview_of(db, await load(db, entry.subject_id)),
        parties.get(author[0], Party()) if author else None,
        [parties.get(player_id, Party()) for player_id in facts["players"]],
        facts["number"],
    )
