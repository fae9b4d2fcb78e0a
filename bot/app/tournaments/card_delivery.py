"""Notes what an event's card has shown."""

from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.app.tournaments.tournament import EDIT_GAP, Tournament, load
from data import tournaments

RETRY_SECONDS = 60


async def behind(services: Services, shards: Shards) -> list[int]:
    return await tournaments.waiting(services.db.reader, "show_at", services.now(), shards)


async def shown(services: Services, tournament: Tournament, message_id: int | None) -> None:
    async with services.db.transaction() as db:
        now, current = services.now(), await load(db, tournament.id)
        show_at = None if current.revision == tournament.revision else now + EDIT_GAP
        await tournaments.update(
            db, tournament.id, message_id=message_id, shown_at=now, show_at=show_at
        )


async def put_off(services: Services, tournament_id: int) -> None:
    async with services.db.transaction() as db:
        await tournaments.update(db, tournament_id, show_at=services.now() + RETRY_SECONDS)
