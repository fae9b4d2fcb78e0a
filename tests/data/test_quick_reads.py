import asyncio
import sqlite3

import pytest

from data.storage import notes

COUNT = """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
    SELECT max(i) FROM n"""


async def test_a_small_query_is_answered_however_often_and_a_long_one_is_not(services):
    reader = services.db.reader
    assert reader.at_once(COUNT, 10_000) is None
    assert all(reader.at_once(COUNT, 10) == [(10,)] for _ in range(500))


async def test_a_long_query_is_answered_while_other_tasks_run(services):
    query, turns = asyncio.create_task(services.db.reader.value(COUNT, 500_000)), 0
    while not query.done():
        await asyncio.sleep(0)
        turns += 1
    assert query.result() == 500_000
    assert turns > 5


async def test_a_long_series_of_small_queries_lets_other_tasks_run(services):
    other = asyncio.create_task(asyncio.sleep(0))
    for _ in range(50):
        await services.db.reader.value("SELECT 1")
    assert other.done()


async def test_tasks_that_read_alike_keep_their_order(services):
    ended = []

    async def read(number):
        for _ in range(3):
            await services.db.reader.value("SELECT 1")
        ended.append(number)

    await asyncio.gather(*map(read, range(20)))
    assert ended == list(range(20))


async def test_a_query_that_was_given_up_leaves_no_old_view_of_the_file(services):
    db = services.db
    async with db.transaction() as writing:
        await notes.put(writing, "colour", "white")
    await db.reader.run(f"SELECT ({COUNT}) FROM notes", 10_000)
    async with db.transaction() as writing:
        await notes.put(writing, "colour", "black")
    assert await notes.get(db.reader, "colour") == "black"


async def test_a_write_is_refused(services):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await services.db.reader.run("DELETE FROM notes")
