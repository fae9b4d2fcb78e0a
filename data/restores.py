"""The mark of a backup that has been put to use.

`schema.prepare` sets it before anything else is written. It stays, through any kill, until the
transaction that makes the database safe to play on clears it.
"""

from data import notes
from data.database import Reader, Transaction
from data.schema import RESTORED


async def pending(db: Reader) -> bool:
    """Returns whether the database still carries the mark of a backup."""
    return await notes.get(db, RESTORED) is not None


async def settle(db: Transaction) -> None:
    """Clears the mark."""
    await db.write("DELETE FROM notes WHERE name = ?", RESTORED)
