"""What the process remembers between runs."""

from data.storage.database import Reader, Transaction


async def get(db: Reader, name: str) -> str | None:
    value: str | None = await db.value("SELECT value FROM notes WHERE name = ?", name)
    return value


async def put(db: Transaction, name: str, value: str) -> None:
    await db.write("INSERT OR REPLACE INTO notes (name, value) VALUES (?, ?)", name, value)
