"""What the process remembers between runs."""

from data.database import Connection


async def get(db: Connection, name: str) -> str | None:
    value: str | None = await db.value("SELECT value FROM notes WHERE name = ?", name)
    return value


async def put(db: Connection, name: str, value: str) -> None:
    await db.write("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value)
