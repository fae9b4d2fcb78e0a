import asyncio
import itertools
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.app.admin import downtime
from bot.app.admin.downtime import Away
from bot.app.core.errors import Cause
from bot.app.core.places import Shards
from bot.app.drills import drilling
from bot.app.groups.chouettes import scoring
from bot.app.hosting.shard_claims import claiming
from bot.app.matches import loading
from bot.app.puzzles import daily
from bot.app.startup import open_services
from bot.app.study import replays, reviews
from bot.app.tournaments import finding
from bot.app.tournaments.fixtures import meeting
from bot.rules.errors import Refusal
from data.errors import StorageError, Trouble
from data.moving import layout, transfer
from tests.bot.app.people import SERVER, begin, caller
from tests.bot.cli.process import ROOT
from tests.data.make_release import FOLDER
from tests.data.moving.clubs import (
    EXPECTED,
    FIXTURE,
    club,
    clubs_in,
    dump,
    found_in,
    move,
    sql,
    stopped_at,
    using,
)
from tests.games import Time

ALL = Shards(1, (0,))


@pytest.fixture
def a(tmp_path):
    return club(tmp_path / "a.db")


@pytest.fixture
def b(tmp_path):
    return tmp_path / "b.db"


def refused(*arguments, **options):
    with pytest.raises(StorageError) as raised:
        move(*arguments, **options)
    return raised.value.trouble


def with_twins(path, *numbers):
    for number in numbers:
        move(club(path.with_name(f"twin{number}.db"), number), path, ALL, may_renumber=True)


def match_ids(path, number):
    return {n for (n,) in sql(path, "SELECT id FROM matches WHERE server_id = ?", number * SERVER)}


def new_match(path, number, first):
    players = [caller(first + n, number * SERVER) for n in range(2)]
    return using(path, lambda services: begin(services, *players)).id


def test_a_server_moves_whole_with_its_numbers_and_leaves_nothing(a, b):
    before = match_ids(a, 1)
    assert move(a, b, [1]) == ([SERVER], [])
    assert found_in(b) == EXPECTED and match_ids(b, 1) == before
    with closing(sqlite3.connect(a)) as db:
        for table in layout.read(db):
            count = f"SELECT count(*) FROM {table.name}"
            assert (db.execute(count).fetchall(), sql(b, count)) == ([(0,)], sql(FIXTURE, count))
    assert b"Player 1" not in a.read_bytes()
    assert move(a, b, [1]) == ([], [])


def test_taken_numbers_change_only_when_asked_and_old_buttons_reach_nothing(a, b):
    old, before = match_ids(club(b, 2), 2), (dump(a), dump(b))
    assert refused(b, a, [2]) is Trouble.NUMBERS_TAKEN
    assert (dump(a), dump(b)) == before

    assert move(b, a, [2], may_renumber=True).renumbered == [2 * SERVER]
    assert found_in(a, 1) == found_in(a, 2) == EXPECTED
    assert match_ids(a, 1) == old and min(match_ids(a, 2)) > max(old)
    open_boards = """SELECT due_at FROM matches m
        LEFT JOIN jobs ON match_id = id AND kind = 'show board'
        WHERE m.server_id = ? AND status = 'playing'"""
    assert set(sql(a, open_boards, 2 * SERVER)) == {(stopped_at(),)}
    with pytest.raises(Refusal) as raised:
        using(a, lambda services: loading.load(services.db.reader, 1, caller(1, 2 * SERVER)))
    assert raised.value.cause is Cause.GONE


def test_no_kind_of_old_number_reaches_the_server_that_now_has_it(a, b):
    move(club(b, 2), a, [2], may_renumber=True)
    ana = caller(1, 2 * SERVER)

    async def tap_old_buttons(services):
        for use in (
            finding.overview(services, 1, ana),
            meeting.ready(services, caller(11, ana.server_id), 6),
            scoring.score_sheet(services, ana, 2),
            reviews.load(services, ana, 1),
            replays.load(services, ana, replays.Source(True, 1)),
            daily.load(services, ana.server_id, 1),
            drilling.question(services, ana, drilling.Asking(1, 1)),
        ):
            with pytest.raises(Refusal):
                await use

    using(a, tap_old_buttons)


def test_a_server_that_returns_with_another_history_does_not_reuse_its_numbers(a, b, tmp_path):
    old = match_ids(a, 1)
    move(a, tmp_path / "spare.db", [1])
    sql(club(b), "UPDATE matches SET secret = randomblob(32)")
    assert refused(b, a, [1]) is Trouble.NUMBERS_TAKEN
    move(b, a, [1], may_renumber=True)
    assert not old & match_ids(a, 1)


def test_any_count_becomes_any_other_and_merges_again_with_no_renumbering(a, tmp_path):
    with_twins(a, 2, 3, 4)
    paths, people = [a, *(tmp_path / f"{n}.db" for n in (1, 2, 3))], itertools.count(100, 2)
    made = {number: match_ids(a, number) for number in (1, 2, 3, 4)}
    for count in (2, 4, 3, 1):
        for source, shard in itertools.product(paths, range(count)):
            if source.exists() and source != paths[shard]:
                move(source, paths[shard], Shards(count, (shard,)))
        for number, ids in made.items():
            assert match_ids(paths[number % count], number) == ids
            ids.add(new_match(paths[number % count], number, next(people)))
    assert [clubs_in(path) for path in paths] == [[1, 2, 3, 4], [], [], []]


def test_an_export_holds_nothing_of_other_servers_or_the_host(a, b):
    sql(a, "UPDATE players SET name = 'Someone Else'")
    secrets = sql(a, "UPDATE matches SET secret = randomblob(32) RETURNING secret")
    with_twins(a, 2)
    before = dump(a)
    move(a, b, [2], keep_source=True, for_other_bot=True)
    assert dump(a) == before and found_in(b, 2) == EXPECTED
    assert sql(b, "SELECT id FROM matches WHERE message_id") == []
    exported = b.read_bytes()
    for private in (b"Someone Else", b"interaction token", b"host's", *(s for (s,) in secrets)):
        assert private not in exported
    assert b.stat().st_mode & 0o077 == 0
    assert move(a, b, [2], keep_source=True).server_ids == [2 * SERVER]


@pytest.mark.parametrize("keep_source", [True, False])
def test_a_database_of_the_first_release(tmp_path, b, keep_source):
    old = shutil.copy(FOLDER / "v1.sqlite", tmp_path / "old.db")
    move(old, club(b, 2), ALL, keep_source=keep_source, may_renumber=True)
    assert found_in(b) == json.loads((FOLDER / "v1.json").read_text())
    assert (old.read_bytes() == (FOLDER / "v1.sqlite").read_bytes()) is keep_source


def test_each_server_gets_back_its_own_downtime(a, b):
    club(b, 2)
    sql(a, "UPDATE heartbeats SET at = at + 30")
    deadlines = "SELECT max(deadline) FROM fixtures GROUP BY tournament_id ORDER BY tournament_id"
    league = sql(a, deadlines)[-1][0]
    move(b, a, [2], after=50, may_renumber=True)

    async def start_later(services):
        services.now.advance(stopped_at() + 70 - services.now())
        await downtime.keep_time(services, Shards(3, ()), {1: Away(0, 0), 2: Away(0, 0)})

    using(a, start_later)
    assert (sql(a, deadlines)[2][0], sql(a, deadlines)[5][0]) == (league + 40, league + 70)


def test_chats_share_a_shard_but_not_their_downtime(a, b):
    club(b, 2)
    for path, chat_id, stopped in ((a, -1, 30), (b, -2, 0)):
        sql(path, "UPDATE heartbeats SET at = at + ?", stopped)
        sql(path, "INSERT INTO servers (id, used_at) VALUES (?, 1000)", chat_id)
    move(b, a, frozenset([-2]), after=50)
    assert sql(a, "SELECT id, used_at FROM servers WHERE id < 0") == [(-2, 1050), (-1, 1020)]


def test_it_refuses_while_either_database_is_in_use(a, b):
    club(b, 2)
    for path in (a, b):
        with claiming(path, 4, [3]):
            assert refused(a, b, [1], may_renumber=True) is Trouble.BOT_RUNNING
    with closing(sqlite3.connect(a)) as terminal:
        terminal.execute("SELECT * FROM servers").fetchall()
        for keep_source in (False, True):
            assert refused(a, b, [1], may_renumber=True, keep_source=keep_source) is Trouble.BUSY
    assert (clubs_in(a), clubs_in(b)) == ([1], [2])


def test_a_copy_that_differs_deletes_nothing(a, b):
    sql(
        club(b, 2),
        "CREATE TRIGGER spoil AFTER INSERT ON drills BEGIN UPDATE drills SET loss = 9; END",
    )
    before = dump(a), dump(b)
    assert refused(a, b, [1], may_renumber=True) is Trouble.BAD_COPY
    assert (dump(a), dump(b)) == before


def test_a_source_that_was_played_on_after_a_kill_is_not_deleted(a, b, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(transfer, "_delete", lambda *_: sys.exit())
        move(a, b, [1])
    latest = new_match(a, 1, 100)
    assert refused(a, b, [1]) is Trouble.SERVER_IN_BOTH
    assert latest in match_ids(a, 1)


KILLED = """
import os, signal, sqlite3, sys
from pathlib import Path
from bot.app.hosting.server_moves import Plan, Shards, carry_out

left, connect = int(sys.argv[1]), sqlite3.connect

def count(statement):
    global left
    left -= statement.startswith(("COMMIT", "DELETE FROM source.matches", "DELETE FROM main.tall"))
    if not left:
        os.kill(os.getpid(), signal.SIGKILL)

def watched(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(count)
    return connection

sqlite3.connect = watched
carry_out(Plan(Path("a.db"), Path("b.db"), Shards(1, (0,)), may_renumber=True), float(sys.argv[2]))
"""


def test_a_kill_at_each_stage_loses_nothing_and_running_it_again_finishes(tmp_path):
    states = set()
    for stage in itertools.count(1):
        folder = tmp_path / str(stage)
        folder.mkdir()
        a, b = club(folder / "a.db"), club(folder / "b.db", 2)
        done = subprocess.run(
            [sys.executable, "-c", KILLED, str(stage), str(stopped_at())],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
        if done.returncode == 0:
            break
        assert done.returncode == -signal.SIGKILL
        states.add((1 in clubs_in(a), 1 in clubs_in(b)))
        move(a, b, [1], may_renumber=True)
        assert clubs_in(a) == [] and found_in(b, 1) == found_in(b, 2) == EXPECTED
    assert states == {(True, False), (True, True), (False, True)}


def test_a_copy_gets_new_dice_and_the_servers_already_there_keep_theirs(a, b):
    async def start():
        async with open_services(b, Time()):
            pass

    move(a, club(b, 2), [1], keep_source=True, may_renumber=True)
    asyncio.run(start())
    renewed = "SELECT DISTINCT server_id FROM matches WHERE later_secrets IS NOT NULL"
    assert sql(b, renewed) == [(SERVER,)]
    assert found_in(b, 2) == EXPECTED
