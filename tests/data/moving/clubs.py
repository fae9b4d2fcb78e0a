"""The released database's club, and twins of it whose row IDs are all the same."""

import asyncio
import json
import sqlite3
from contextlib import closing

from bot.app.hosting import server_moves
from bot.app.startup import open_services
from data.moving import layout
from data.storage import schema
from tests.bot.app.people import SERVER
from tests.data.contents import contents
from tests.data.live_copies import live_copy
from tests.data.make_release import FOLDER
from tests.games import Time

FIXTURE = FOLDER / f"v{len(schema.migrations())}.sqlite"
EXPECTED = json.loads(FIXTURE.with_suffix(".json").read_text())


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def club(path, number=1):
    """Server `number * SERVER`, which is on shard `number` of any larger count."""
    live_copy(FIXTURE, path)
    with closing(sqlite3.connect(path)) as db, db:
        for table in layout.read(db):
            for column in table.columns:
                whole = f"{table.name}.{column}"
                if column == "server_id" or whole in ("servers.id", "puzzle_schedules.id"):
                    db.execute(f"UPDATE {table.name} SET {column} = ?", [number * SERVER])
                elif column != "user_id" and layout.DISCORD_IDS & {column, whole}:
                    step = (number - 1) * 100_000
                    db.execute(f"UPDATE {table.name} SET {column} = {column} + ?", [step])
        for name in ("reviews", "uploads"):
            ours = f" from {number * SERVER}"
            db.execute(f"UPDATE {name} SET key = replace(key, ' from {SERVER}', ?)", [ours])
    schema.prepare(path)
    return path


def stopped_at():
    return sql(FIXTURE, "SELECT max(at) FROM heartbeats")[0][0]


def move(source, target, chosen, after=0, **options):
    """`chosen` is some shards, or the clubs' numbers."""
    if isinstance(chosen, list):
        chosen = frozenset(number * SERVER for number in chosen)
    plan = server_moves.Plan(source, target, chosen, **options)
    return server_moves.carry_out(plan, stopped_at() + after)


def clubs_in(path):
    return [each.id // SERVER for each in server_moves.servers_in(path)]


def using(path, use):
    """Opens it as the move left it, without the new dice that a copy gets at its first start."""
    sql(path, "DELETE FROM notes WHERE name = ?", schema.RESTORED)

    async def opened():
        async with open_services(path, Time()) as services:
            return await use(services)

    return asyncio.run(opened())


def found_in(path, number=1):
    return using(path, lambda services: contents(services, number * SERVER))


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())
