"""What happens inside a database when it is opened as a restored backup."""

import asyncio
import json
import random
import shutil
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.app.admin.forgetting import forget
from bot.app.core import settings
from bot.app.core import settings as preferences
from bot.app.core.errors import Cause
from bot.app.core.ledger import Ledger
from bot.app.hosting import server_moves
from bot.app.matches import archive, loading, turns
from bot.app.matches.challenges import answering, offering
from bot.app.matches.terms import Terms
from bot.app.puzzles import preparing
from bot.app.startup import open_services
from bot.app.tournaments import creating
from bot.app.tournaments.options import Options
from bot.cli.records import verify
from bot.presenter.wording import Wording
from bot.records.errors import BadRecord
from bot.records.reading import read_record
from bot.rules.actions import Forfeit
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from data.play import deadlines
from data.storage import afresh, files, restores, schema
from data.storage.afresh import RANGE
from tests.bot.app.people import SERVER, act_for, begin, caller, under_way, win
from tests.bot.discord_ui.puzzles import stock
from tests.data.make_release import FOLDER
from tests.games import Time, random_action

ANA, BEN, CAT = map(caller, range(1, 4))


class Host:
    def __init__(self, path):
        self.path, self.time = path, Time()
        self.backup = path.with_name("copy.db")

    def running(self):
        return open_services(self.path, self.time)

    def back_up(self):
        files.back_up(self.path, self.backup)

    @asynccontextmanager
    async def restored(self):
        shutil.copy(self.backup, self.path)
        async with self.running() as services:
            yield services


@pytest.fixture
def host(new_database):
    return Host(new_database)


async def play(services, table, rolls):
    table, rng = await loading.load(services.db.reader, table.id), random.Random(1)
    wanted = table.match.rolls_drawn + rolls
    while table.match.rolls_drawn < wanted:
        table = await act_for(services, table, random_action(table.match, rng, 0, 0))
    return table


async def is_stored(services, who):
    return await who.player(services.db.reader) is not None


async def test_a_reopened_match_has_new_dice_and_a_record_that_verifies(host, tmp_path, capsys):
    async with host.running() as services:
        stages = [await under_way(services, ANA, BEN)]
        host.back_up()
    hashes = []
    for _ in range(2):
        async with host.restored() as services:
            before, table = stages[-1], await loading.load(services.db.reader, stages[0].id)
            drawn = table.match.rolls_drawn
            assert table.match == before.match
            assert [*map(table.dice, range(drawn))] == [*map(before.dice, range(drawn))]
            coming = range(drawn, drawn + 20)
            assert [*map(table.dice, coming)] != [*map(before.dice, coming)]
            hashes.append({"from_roll": drawn, "sha256": table.seed.commitment})
            stages.append(await play(services, table, rolls=8))
            host.back_up()
    async with host.running() as services:
        await turns.act(services, BEN, Forfeit(Ending.LEFT))
        record = (await archive.download(services, ANA, table.id))[1].content

    (tmp_path / "match.mat").write_bytes(record)
    verify(tmp_path / "match.mat", Wording(), as_json=True)
    found = json.loads(capsys.readouterr().out)
    assert (found["dice_sha256"], found["later_dice"]) == (stages[0].seed.commitment, hashes)
    verify(tmp_path / "match.mat", Wording(), as_json=False)
    assert hashes[1]["sha256"] in capsys.readouterr().out
    for tag in (b"DiceSecret3", b"DiceFromRoll2"):
        with pytest.raises(BadRecord):
            read_record(record.replace(tag, b"Other"))


async def test_a_challenge_begins_on_dice_that_were_never_revealed(host):
    async with host.running() as services:
        challenge = await offering.offer(services, ANA, None, Terms())
        host.back_up()
        lost = await answering.accept(services, BEN, challenge.id, 55)
    async with host.restored() as services:
        table = await answering.accept(services, BEN, challenge.id, 55)
        assert [*map(table.dice, range(20))] != [*map(lost.dice, range(20))]
        await play(services, table, rolls=4)
        await turns.act(services, BEN, Forfeit(Ending.LEFT))
        record = read_record((await archive.download(services, ANA, table.id))[1].content)
        assert record.later_commitments == ((0, table.seed.commitment),)


async def test_every_secret_that_is_still_to_be_used_is_replaced(host):
    unused = {
        "matches": "SELECT id, later_secrets FROM matches WHERE status IN ('offered', 'playing')",
        "fixtures": "SELECT id, secret FROM fixtures WHERE kind IS NULL AND match_id IS NULL",
        "group_tables": "SELECT id, secret FROM group_tables WHERE stage != 'ended'",
        "tournaments": "SELECT id, secret FROM tournaments WHERE status = 'open'",
    }
    shutil.copy(FOLDER / f"v{len(schema.migrations())}.sqlite", host.path)
    async with host.running() as services:
        db = services.db.reader
        sql = """SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND c.name = 'secret'"""
        # A new table with a secret fails here until a restore replaces that too.
        assert {name for (name,) in await db.run(sql)} == set(unused)
        await creating.create(services, ANA, "Later", Options())
        before = {name: await db.run(sql) for name, sql in unused.items()}
        drawn = await db.run("SELECT secret FROM tournaments WHERE status != 'open'")
        host.back_up()
    async with host.restored() as services:
        db = services.db.reader
        for name, sql in unused.items():
            after = await db.run(sql)
            assert len(after) == len(before[name]) > 0
            assert not set(after) & set(before[name])
        assert await db.run("SELECT secret FROM tournaments WHERE status != 'open'") == drawn


async def test_a_prepared_puzzle_whose_answer_may_have_been_shown_is_dropped(host):
    async with host.running() as services:
        await preparing.keep(services, SERVER, stock.play_puzzle())
        host.back_up()
    async with host.restored() as services:
        assert await services.db.reader.run("SELECT 1 FROM puzzles") == []


@pytest.mark.parametrize("keeps_folder", [True, False])
async def test_no_lost_number_is_used_again_however_often_a_backup_is_restored(host, keeps_folder):
    async with host.running() as services:
        await win(services, ANA, BEN)
        host.back_up()
        lost = [(await offering.offer(services, ANA, None, Terms(rated=False))).id]
    for _ in range(3):
        if not keeps_folder:
            shutil.rmtree(Ledger.of(host.path).folder, ignore_errors=True)
        async with host.restored() as services:
            new = await offering.offer(services, CAT, None, Terms(length=25))
            for number in lost:
                with pytest.raises(Refusal) as refusal:
                    await answering.accept(services, BEN, number, None)
                assert refusal.value.cause is Cause.GONE
            lost.append(new.id)
            counters = dict(await services.db.reader.run("SELECT name, seq FROM sqlite_sequence"))
            assert {"players", "reviews", "uploads", "drills", "puzzles"} < set(counters)
            assert all(n > RANGE and n % RANGE >= RANGE // 2 for n in counters.values())
    if keeps_folder:
        assert [number // RANGE for number in lost] == [0, 1, 2, 3]


async def test_numbers_pass_a_range_that_the_lost_history_was_given(host):
    async with host.running() as services:
        host.back_up()
        async with services.db.transaction() as db:
            await afresh.count_from_range(db, 7)
    async with host.running():
        pass
    async with host.restored() as services:
        assert (await begin(services, ANA, BEN)).id // RANGE == 8


@pytest.mark.parametrize("everywhere", [False, True])
async def test_whoever_was_forgotten_since_stays_forgotten(host, everywhere):
    elsewhere = caller(BEN.user_id, server=2 * SERVER)
    async with host.running() as services:
        table = await under_way(services, ANA, BEN)
        await settings.change_own(services, elsewhere, quick=True)
        host.back_up()
        await forget(services, BEN, everywhere)
    for _ in range(2):
        async with host.restored() as services:
            stored = [await is_stored(services, who) for who in (ANA, BEN, elsewhere)]
            assert stored == [True, False, not everywhere]
            assert (await loading.load(services.db.reader, table.id)).match.over
            assert not (await begin(services, ANA, BEN)).terms.rated


async def test_whoever_came_back_before_the_backup_stays_even_if_the_clock_was_put_back(host):
    async with host.running() as services:
        await win(services, ANA, BEN)
        await forget(services, BEN, everywhere=True)
        host.time.jump(days=-3)
        await win(services, CAT, BEN)
        host.back_up()
        host.time.jump(days=-3)
        await forget(services, CAT, everywhere=False)
    async with host.restored() as services:
        assert [await is_stored(services, who) for who in (BEN, CAT)] == [True, False]
        await win(services, ANA, CAT)
        host.back_up()
    async with host.restored() as services:
        assert await is_stored(services, CAT)


async def test_the_list_names_nobody_and_is_its_owners_alone(tmp_path, new_database):
    someone = replace(ANA, person=replace(ANA.person, user_id=123456789012345678))
    async with open_services(new_database, Time(), tmp_path / "chosen") as services:
        await settings.change_own(services, someone, quick=True)
        await forget(services, someone, everywhere=False)
    for ending in ("forgotten", "forgotten.key"):
        file = tmp_path / "chosen" / f"games.db.{ending}"
        assert file.stat().st_mode & 0o077 == 0
        assert str(someone.user_id) not in file.read_text()
    date, digest = (tmp_path / "chosen" / "games.db.forgotten").read_text().split()
    assert (date[:10], len(digest)) == ("2027-01-15", 64)


async def test_an_erasure_that_was_not_listed_is_listed_at_the_next_start(host, monkeypatch):
    def full(*_):
        raise OSError

    async with host.running() as services:
        await win(services, ANA, BEN)
        host.back_up()
        with monkeypatch.context() as patch:
            patch.setattr(Ledger, "add_forgotten", full)
            await forget(services, BEN, everywhere=False)
        assert not await is_stored(services, BEN)
        (services.ledger.folder / "games.db.forgotten").write_text("2027-01-15T08:00:00.0")
    async with host.running():
        pass
    async with host.restored() as services:
        assert not await is_stored(services, BEN)


async def test_a_restore_that_is_cut_off_is_done_once_at_the_next_start(host, monkeypatch):
    async def cut_off(_):
        raise RuntimeError

    async with host.running() as services:
        table = await under_way(services, ANA, BEN)
        host.back_up()
    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(restores, "settle", cut_off)
        async with host.restored():
            pass
    for _ in range(2):
        async with host.running() as services:
            assert len((await loading.load(services.db.reader, table.id)).seed.later) == 1


@pytest.mark.parametrize("from_backup", [True, False])
async def test_a_new_database_under_an_old_name_erases_only_whom_it_should(tmp_path, from_backup):
    old, new = Host(tmp_path / "old" / "games.db"), tmp_path / "new" / "games.db"
    new.parent.mkdir()
    async with old.running() as services:
        await win(services, ANA, BEN)
        await forget(services, BEN, everywhere=False)
        await win(services, CAT, BEN)
        old.back_up()
        await forget(services, CAT, everywhere=False)
    plan = server_moves.Plan(
        old.backup if from_backup else old.path, new, frozenset([SERVER]), keep_source=True
    )
    await asyncio.to_thread(server_moves.carry_out, plan, old.time.now + 60)
    async with open_services(new, old.time, services.ledger.folder) as services:
        assert [await is_stored(services, who) for who in (BEN, CAT)] == [True, False]


@pytest.mark.parametrize("route", ["copy", "move", "by way of a third"])
async def test_servers_out_of_a_backup_bring_no_forgotten_person_in_beside_others(tmp_path, route):
    old, new = (Host(tmp_path / name / "games.db") for name in ("old", "new"))
    ana_elsewhere, ben_elsewhere = (caller(each.user_id, server=2 * SERVER) for each in (ANA, BEN))
    async with new.running() as services:
        await preferences.change_own(services, ana_elsewhere, quick=True)
        await forget(services, ana_elsewhere, everywhere=True)
        await preferences.change_own(services, ben_elsewhere, quick=True)
    old.time.advance(60)
    async with old.running() as services:
        table = await under_way(services, ANA, BEN)
        async with services.db.transaction() as db:
            await deadlines.note_serving(db, (1, (0,)), services.now())
        old.back_up()
        old.time.advance(60)
        await forget(services, BEN, everywhere=False)
    stops = [old.backup, *[tmp_path / "third.db"] * (route == "by way of a third"), new.path]
    for source, target in pairwise(stops):
        plan = server_moves.Plan(source, target, frozenset([SERVER]), route == "copy", True)
        await asyncio.to_thread(server_moves.carry_out, plan, old.time.now + 60)
    async with new.running() as services:
        stored = [await is_stored(services, who) for who in (ANA, BEN, ben_elsewhere)]
        assert stored == [True, False, True]
        assert (await loading.load(services.db.reader, table.id)).match.over
        await win(services, ANA, BEN)
    async with new.running() as services:
        assert await is_stored(services, BEN)
