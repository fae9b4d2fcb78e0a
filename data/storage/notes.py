"""What the process remembers between runs."""

from data.storage.database import Reader, Transaction


async def get(db: Reader, name: str) -> str | None:
    return await db.one(str, "SELECT value FROM notes WHERE name = ?", name)


async def put(db: Transaction, name: str, value: str) -> None:
    await db.write("INSERT OR REPLACE INTO notes (name, value) VALUES (?, ?)", name, value)


async def remove(db: Transaction, name: str) -> None:
    await db.write("DELETE FROM notes WHERE name = ?", name)
