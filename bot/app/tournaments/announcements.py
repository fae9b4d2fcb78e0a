"""News for an event's channel. It is stored with the change that it tells of, and posted later."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.app import outbox
from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.jobs.kinds import Subject
from bot.app.outbox import KeptCard, OneOff
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import Status, load, load_entry
from data.storage.database import Reader, Transaction

MOST_NAMED = 70
"""The mentions that fit in one message."""


ANNOUNCEMENT = OneOff("announcement", Subject.EVENT)
PODIUM = KeptCard("podium", Subject.EVENT)
"""It is posted as an announcement, to keep its place among them."""


class News(StrEnum):
    CHECK_IN = auto()
    STARTED = auto()
    SHORT_FIELD = auto()
    TOO_FEW = auto()
    FINAL_WON = auto()
    FINISHED = auto()
    DELAYED = auto()
    TWO_NO_SHOWS = auto()
    VOID_STANDS = auto()
    VOID_REPLAYED = auto()
    RESTORED = auto()

    # What a player is told of their own matches.
    TO_PLAY = auto()
    NO_SHOW = auto()
    OUT_OF_TIME = auto()
    AWARDED = auto()
    WALKOVER = auto()
    CALLED_OFF = auto()
    DISPLACED = auto()

    # An organiser's rulings.
    ADDED = auto()
    BROUGHT_BACK = auto()
    BROUGHT_BACK_AFTER_END = auto()
    REMOVED = auto()
    REPLACED = auto()
    ADJUDICATED = auto()
    FORFEIT = auto()
    DOUBLE_FORFEIT = auto()
    REPLAY = auto()
    EDITED = auto()
    EDITED_TO_COME = auto()
    POSTPONED = auto()
    EXTENDED = auto()
    EXTENDED_FOR = auto()
    APPOINTMENT_CANCELLED = auto()
    PAUSED = auto()
    RESUMED = auto()
    ENDED_EARLY = auto()
    CANCELLED = auto()
    CANCELLED_ONCE = auto()


PERSONAL = (
    News.TO_PLAY,
    News.NO_SHOW,
    News.OUT_OF_TIME,
    News.AWARDED,
    News.WALKOVER,
    News.CALLED_OFF,
    News.DISPLACED,
)

LOSERS = {
    News.TWO_NO_SHOWS: slice(1),
    News.REMOVED: slice(1),
    News.REPLACED: slice(1),
    News.ADJUDICATED: slice(1, 2),
    News.FORFEIT: slice(1, 2),
    News.DOUBLE_FORFEIT: slice(2),
}
"""Which of the players that such news names have lost a match or a place by it, and are pinged."""


@dataclass(frozen=True, slots=True)
class Announcement:
    news: News
    overview: Overview
    author: Party | None
    players: list[Party]
    number: int
    """Seconds added to a deadline, how many later matches a ruling undid, or the fields edited."""
    now: float
    gathered: Sequence[outbox.OutboxEntry] = ()
    """The entries of personal news that this one message deals with."""

    @property
    def is_out_of_date(self) -> bool:
        if self.news in PERSONAL:
            return not any(player.user_ids for player in self.players)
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


async def tell(db: Transaction, news: News, entrant_ids: Collection[int], at: float = 0) -> None:
    """Has these entrants pinged with personal news. All that is alike goes in one message."""
    for entrant_id in sorted(entrant_ids):
        entry = await load_entry(db, entrant_id)
        if not entry.withdrawn:
            facts = {"news": news, "author": None, "players": [entry.player_id], "number": 0}
            await ANNOUNCEMENT.post(db, entry.tournament_id, facts, at)


async def told(announcement: Announcement, db: Transaction) -> None:
    for entry in announcement.gathered:
        await outbox.remove(db, entry)


async def _gather(
    db: Reader, first: outbox.OutboxEntry
) -> tuple[list[int], list[outbox.OutboxEntry]]:
    """Returns the players to name with some personal news, and the later entries that this covers.

    Whoever is about to be pinged by the ruling that caused it is left out.
    """
    waiting = await ANNOUNCEMENT.all_about(db, first.subject_id)
    ruled_on = {
        player_id
        for each in waiting
        for player_id in each.facts["players"][LOSERS.get(each.facts["news"], slice(0))]
    }
    alike = [each for each in waiting if each.facts["news"] == first.facts["news"]]
    named = list(dict.fromkeys(each.facts["players"][0] for each in alike))[:MOST_NAMED]
    covered = [each for each in alike if each.facts["players"][0] in named and each.id != first.id]
    return [each for each in named if each not in ruled_on], covered


async def untold(db: Reader, tournament_id: int, news: News) -> list[outbox.OutboxEntry]:
    waiting = await ANNOUNCEMENT.all_about(db, tournament_id)
    return [entry for entry in waiting if entry.facts["news"] == news]


async def withdraw(db: Transaction, tournament_id: int, news: News) -> None:
    """Drops any such news that has yet to be told."""
    for entry in await untold(db, tournament_id, news):
        await outbox.remove(db, entry)


async def posted(services: Services, announcement: Announcement, message_id: int) -> None:
    """Notes a podium's message, so that it can be taken down if the event is reopened."""
    if announcement.news is News.FINISHED:
        event = announcement.overview.tournament
        async with services.db.transaction() as db:
            await PODIUM.adopt(db, event.id, event.where, message_id, services.now())
            if (await load(db, event.id)).status is not Status.FINISHED:
                # The event was reopened while its podium was on the way.
                await PODIUM.take_down(db, event.id, services.now())


async def read(services: Services, entry: outbox.OutboxEntry) -> Announcement:
    db, facts = services.db.reader, entry.facts
    gathered: list[outbox.OutboxEntry] = []
    if facts["news"] in PERSONAL:
        player_ids, gathered = await _gather(db, entry)
        facts = {**facts, "players": player_ids}
    author = [facts["author"]] if facts["author"] else []
    parties = await parties_by_id(db, entry.server_id, [*author, *facts["players"]])
    return Announcement(
        News(facts["news"]),
        await overview_of(db, await load(db, entry.subject_id)),
        parties.get(author[0], Party()) if author else None,
        [parties.get(player_id, Party()) for player_id in facts["players"]],
        facts["number"],
        services.now(),
        gathered,
    )
