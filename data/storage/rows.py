"""The statements that are the same for every table whose rows have an `id`."""

from typing import NamedTuple

from data.storage.database import Transaction


class Rows(NamedTuple):
    table: str

    async def add(self, db: Transaction, **values: object) -> int | None:
        """Returns the new row's ID, or None if it is there already, as after a repeated request."""
        return await db.insert(self.table, **values)

    async def update(self, db: Transaction, row_id: int, **changes: object) -> None:
        await db.update(self.table, row_id, changes)

    async def remove(self, db: Transaction, row_id: int) -> None:
        await db.write(f"DELETE FROM {self.table} WHERE id = ?", row_id)
