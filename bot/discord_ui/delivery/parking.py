"""Parks a match whose channel has refused it for good."""

from contextlib import suppress

from bot.app.admin import membership
from bot.app.core.services import Services
from bot.app.matches.delivery import receipts
from bot.app.matches.table import Table
from bot.discord_ui.transport.poster import Poster
from data.errors import StorageError


class Parking:
    """A refusal comes with `changes`: the Poster's count of them from before the refused send."""

    def __init__(self, services: Services, poster: Poster) -> None:
        self._services = services
        self._poster = poster
        self._unstored: dict[int, int] = {}

    async def refused(self, table: Table, changes: int) -> None:
        """If this cannot be stored, the match is still behind, and so comes to `store_waiting`."""
        self._unstored[table.id] = changes
        await self.store_waiting(table)

    async def store_waiting(self, table: Table) -> bool:
        """Whether a refusal was waiting to be stored, so that the channel is not to be asked."""
        if table.id not in self._unstored:
            return False
        with suppress(StorageError):
            await self.park(table, self._unstored[table.id])
            self.forget(table)
        return True

    def forget(self, table: Table) -> None:
        self._unstored.pop(table.id, None)

    async def park(self, table: Table, changes: int, charge: bool = True) -> None:
        await receipts.park(self._services, table, charge)
        # A permission that came back meanwhile found nothing parked, and is not reported again.
        if self._poster.permission_changes[table.server.id] != changes:
            await membership.resume(self._services, table.server.id, self._poster.is_worth_trying)
