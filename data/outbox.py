"""The outbox: the cards that are kept current, and the messages that are still to be sent."""

from collections.abc import Collection, Iterable

from data import jobs
from data.jobs import Subject
from data.storage.database import Named, Reader, Transaction

_SELECT = f"SELECT *, {jobs.revision_of('o.kind', 'o.id')} AS revision FROM outbox o"


def message_of(kind: str, subject: str, channel: str = "channel_id") -> str:
    """Returns SQL for the ID of the message that shows a kept card in a channel."""
    return f"""(SELECT message_id FROM outbox WHERE kind = '{kind}' AND subject = {subject}
        AND is_kept AND outbox.channel_id = {channel})"""


async def get(db: Reader, entry_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE id = ?", entry_id)


async def first(db: Reader, kind: str, subject_id: int) -> Named | None:
    """Returns the oldest entry of a kind about a subject. A kept card has only one."""
    sql = f"{_SELECT} WHERE kind = ? AND subject = ? ORDER BY id LIMIT 1"
    return await db.first(sql, kind, subject_id)


async def all_about(db: Reader, kind: str, subject_id: int) -> list[Named]:
    return await db.named(f"{_SELECT} WHERE kind = ? AND subject = ? ORDER BY id", kind, subject_id)


async def unposted(db: Reader, server_id: int, kinds: Collection[str]) -> list[Named]:
    sql = f"{_SELECT} WHERE server_id = ? AND message_id IS NULL ORDER BY id"
    return [row for row in await db.named(sql, server_id) if row["kind"] in kinds]


async def of_message(db: Reader, message_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE message_id = ?", message_id)


async def add(
    db: Transaction,
    kind: str,
    about: Subject,
    subject_id: int,
    at: float | None,
    *,
    reaches_chats: bool = False,
    **values: object,
) -> None:
    """Adds an entry with the job that sends it. It replaces any entry for the same message.

    With no time there is no job. Nothing is added for a chat, unless the entry `reaches_chats`.
    """
    server = about.query.split()[0].removesuffix(",")
    reachable = "" if reaches_chats else f" AND {server} >= 0"
    await db.write(
        f"INSERT OR REPLACE INTO outbox (kind, {', '.join(values)}, {about.columns})"
        f" SELECT ?, {'?, ' * len(values)}{about.query} = ?{reachable}",
        *(kind, *values.values(), subject_id),
    )
    await db.write(
        "INSERT INTO jobs (kind, due_at, server_id, outbox_id) SELECT kind, ?1, server_id, id"
        " FROM outbox WHERE id = last_insert_rowid() AND changes() AND ?1 IS NOT NULL",
        at,
    )


async def note_shown(
    db: Transaction, entry_id: int, channel_id: int | None, message_id: int | None, now: float
) -> None:
    """Stores where a kept card is. Its next post gets a new nonce if that has changed."""
    await db.write(
        "UPDATE outbox SET channel_id = ?1, message_id = ?2, shown_at = ?3,"
        " nonce = iif(message_id = ?2, nonce, random()) WHERE id = ?4",
        *(channel_id, message_id, now, entry_id),
    )


async def remove(db: Transaction, entry_id: int, nonce: int) -> None:
    """The nonce tells the entry from a later one that has been given the same ID."""
    await db.write("DELETE FROM outbox WHERE id = ? AND nonce = ?", entry_id, nonce)


async def remove_for(db: Transaction, messages: Iterable[tuple[int, str]]) -> None:
    """Removes the entries that have these message IDs and facts."""
    await db.write_many("DELETE FROM outbox WHERE message_id = ? AND facts = ?", messages)
