"""News for an event's channel. It is stored with the change that it tells of, and posted later."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.app.errors import Reason
from bot.app.parties import Party, party_from
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import load
from bot.rules.errors import Refusal
from data import announcements, players
from data.database import Transaction

RETRY_SECONDS = 30
MOST_NAMED = 70
"""The mentions that fit in one message."""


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
        await announcements.add(
            db,
            tournament_id=tournament_id,
            news=news,
            author_id=author_id,
            player_ids=json.dumps(player_ids[at : at + MOST_NAMED]),
            number=number,
        )


async def due(services: Services, shards: Shards) -> list[int]:
    return await announcements.due(services.db.reader, services.now(), shards)


async def read(services: Services, announcement_id: int) -> Announcement:
    db = services.db.reader
    if (row := await announcements.get(db, announcement_id)) is None:
        raise Refusal(Reason.GONE)
    tournament = await load(db, row["tournament_id"])

    async def party(player_id: int) -> Party:
        found = await players.get(db, tournament.server_id, player_id)
        return party_from(found) if found else Party()

    return Announcement(
        News(row["news"]),
        await overview_of(db, tournament),
        await party(row["author_id"]) if row["author_id"] else None,
        [await party(player_id) for player_id in json.loads(row["player_ids"])],
        row["number"],
    )


async def put_off(services: Services, announcement_id: int) -> None:
    async with services.db.transaction() as db:
        await announcements.put_off(db, announcement_id, services.now() + RETRY_SECONDS)


async def remove(services: Services, announcement_id: int) -> None:
    async with services.db.transaction() as db:
        await announcements.remove(db, announcement_id)
