"""The mark of a backup that has been put to use.

`schema.prepare` sets it before anything else is written. It stays, through any kill, until the
transaction that makes the database safe to play on clears it.
"""

import json
from datetime import UTC, datetime

from data.storage import notes
from data.storage.database import Reader, Transaction
from data.storage.schema import RESTORED

FORGOTTEN_UNTIL = "forgotten until"
"""The name of the note that dates the last `/forget` that this database has applied."""

TO_FORGET = "to forget"
"""The name of the note that lists the people to be erased from servers that have arrived."""


def date_of(moment: float) -> str:
    """Returns a date whose order as text is its order in time."""
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="microseconds")


Forgotten = tuple[int, int | str, str]
"""A server's ID, a person's user ID or else `@username`, and the date of their `/forget`."""


async def to_forget(db: Reader) -> list[Forgotten]:
    return [tuple(each) for each in json.loads(await notes.get(db, TO_FORGET) or "[]")]


async def pending(db: Reader) -> bool:
    """Returns whether the database still carries the mark of a backup."""
    return await notes.get(db, RESTORED) is not None


async def servers(db: Reader) -> list[int]:
    """Returns the servers that the mark is for: those that were copied in, or else every one."""
    listed = [int(each) for each in (await notes.get(db, RESTORED) or "").split()]
    return listed or [row[0] for row in await db.run("SELECT id FROM servers")]


async def settle(db: Transaction) -> None:
    """Clears the mark."""
    await notes.remove(db, RESTORED)
