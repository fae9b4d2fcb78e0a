import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.app.core import sight
from bot.app.core.errors import Cause
from bot.app.startup import open_services
from bot.app.study import reviews
from bot.rules.errors import Refusal
from tests.bot.app.people import caller
from tests.data.make_release import FOLDER
from tests.games import Time

OPEN, THREAD, MOVED_TO = 50, 51, 52


async def test_a_released_match_counts_as_its_old_parent_only_if_it_never_moved(tmp_path):
    path = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        sql = """UPDATE matches SET channel_id = ?, parent_channel_id = ?, parent_message_id = ?
            WHERE id = ?"""
        db.executemany(sql, [(THREAD, OPEN, THREAD, 1), (MOVED_TO, OPEN, 49, 2)])
        of_events = {row[0] for row in db.execute("SELECT id FROM matches WHERE event NOT NULL")}
    onlooker = replace(caller(99), channel_id=OPEN)
    async with open_services(path, Time()) as services:
        db = services.db.reader
        assert await sight.seen_among(db, onlooker, "matches", [1, 2, *of_events]) == {1}
        onlooker = replace(onlooker, viewable=[caller(99).channel_id])
        assert await sight.seen_among(db, onlooker, "matches", of_events) == of_events != set()


async def test_a_chouettes_crew_are_players_of_its_games(tmp_path):
    path = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db")
    async with open_services(path, Time()) as services:
        db = services.db.reader
        sql = """SELECT match_id, user_id FROM chouette_scores JOIN players p ON p.id = player_id
            WHERE role = 'crew'"""
        match_id, user_id = (await db.run(sql))[0]
        assert await sight.seen_among(db, caller(user_id), "matches", [match_id])
        assert not await sight.seen_among(db, caller(99), "matches", [match_id])


async def test_a_reviews_pages_follow_its_match(tmp_path):
    path = shutil.copy(FOLDER / "v11.sqlite", tmp_path / "old.db")
    async with open_services(path, Time()) as services:
        review_id = await services.db.reader.value("SELECT id FROM reviews WHERE match_id = 1")
        assert (await reviews.summary(services, caller(99), review_id)).match_id == 1
        with pytest.raises(Refusal) as refused:
            await reviews.summary(services, replace(caller(99), channel_id=OPEN), review_id)
        assert refused.value.cause is Cause.OUT_OF_SIGHT
