"""A large jump of the system clock does nothing until it has lasted, and can be taken back."""

import random
from datetime import UTC, datetime

import pytest

from bot.app.core.steady_clock import JUMP_MUST_LAST
from bot.app.drills.drilling import reschedule
from bot.app.tournaments import tournament
from bot.app.tournaments.advancing import SHORT_FIELD_WAIT
from bot.app.tournaments.tournament import Status
from data.study import drills, puzzles, uploads
from tests.bot.discord_ui.puzzles.stock import BEST, answer, stock
from tests.bot.discord_ui.tournaments.event import Event

DAY = 86400
YEAR = 365 * DAY


async def jump(world, seconds, lasting=JUMP_MUST_LAST):
    world.time.jump(seconds)
    await world.settled()
    await world.settled(lasting)


async def load(world, event_id=1):
    return await tournament.load(world.db.reader, event_id)


async def puzzle_days(world):
    return await world.db.reader.column("SELECT day FROM puzzles WHERE number ORDER BY number")


def today(world):
    return datetime.fromtimestamp(world.time.now - 9 * 3600, UTC).date().isoformat()


@pytest.fixture
async def club(world):
    """The first puzzle has just been posted, and a weekly event starts in 20 days."""
    await stock(world)
    await world.refused(world.admin, "admin puzzle", time="9am")
    await world.settled(3600)
    world.event = Event(world)
    await world.event.create(2, start="in 20 days", repeat="weekly")
    world.promised = (await load(world)).starts_at
    return world


@pytest.mark.parametrize("seconds", [YEAR, -YEAR])
@pytest.mark.parametrize("at_a_start", [False, True])
async def test_a_jump_that_does_not_last_does_nothing(club, seconds, at_a_start):
    began, posted = club.time(), len(club.channel.messages)
    await club.client.uptime.beat(force=True)
    if at_a_start:
        await club.stop()
    club.time.jump(seconds)
    if at_a_start:
        await club.start()
    await club.settled()
    await club.settled(JUMP_MUST_LAST - 1)
    assert "Streak: 1 day" in await answer(club, club.alice, BEST)
    assert club.time() == began + JUMP_MUST_LAST - 1
    await jump(club, -seconds)
    assert (await load(club)).starts_at == club.promised
    assert len(club.channel.messages) == posted and len(await puzzle_days(club)) == 1


async def test_downtime_is_believed_at_once_and_a_long_one_soon(world):
    await world.restart(down_for=29 * DAY)
    assert world.time() == world.time.now
    await world.restart(down_for=31 * DAY)
    assert world.time() == world.time.now - 31 * DAY
    await world.settled(JUMP_MUST_LAST)
    assert world.time() == world.time.now


async def test_a_clock_that_keeps_jumping_is_never_followed(world):
    began = world.time()
    for _ in range(3):
        await jump(world, YEAR, lasting=100)
    assert world.time() == began + 300


async def test_an_event_returns_to_the_start_that_people_were_told(club):
    await club.event.command("extend", time="1 hour")
    await jump(club, YEAR)
    assert (await load(club)).checking_in
    await jump(club, -YEAR)
    await club.settled(5)
    event = await load(club)
    assert (event.starts_at, event.checking_in) == (club.promised + 3600, False)
    assert f"<t:{int(event.starts_at)}:F>" in club.event.card.text


async def test_a_repeat_made_during_a_jump_gets_its_true_date(club):
    await jump(club, YEAR)
    await club.settled(3600)
    await club.settled(SHORT_FIELD_WAIT)
    assert (await load(club)).status is Status.CANCELLED
    await jump(club, -YEAR)
    assert (await load(club, 2)).starts_at == club.promised + 7 * DAY


async def test_deadlines_come_back_in_an_event_that_was_paused_during_a_jump(world):
    event = Event(world)
    await event.start(pace="appointment")
    before = (await event.overview()).fixtures[0].deadline
    await jump(world, YEAR)
    await event.command("pause")
    await jump(world, -YEAR)
    await event.command("resume")
    assert (await event.overview()).fixtures[0].deadline == before + JUMP_MUST_LAST


async def test_a_clock_that_is_behind_rewrites_no_history(club):
    for _ in range(9):
        await club.settled(days=1)
    before = await puzzle_days(club)
    await jump(club, -YEAR)
    await jump(club, YEAR)
    assert (await puzzle_days(club))[:10] == before
    assert (await load(club)).starts_at == club.promised


async def test_the_puzzle_goes_on_after_a_jump_of_many_days(club):
    await jump(club, YEAR)
    for _ in range(8):
        await club.settled(days=1)
    await jump(club, -YEAR)
    await club.settled(days=1)
    assert (await puzzle_days(club))[10:] == [today(club)]


@pytest.mark.parametrize("seed", range(6))
async def test_after_any_jumps_the_calendar_is_right(club, seed):
    rng, wrong_by = random.Random(seed), 0
    for _ in range(3):
        wrong = rng.choice([-1, 1, 1]) * rng.choice([600, DAY, 3 * DAY, 40 * DAY, YEAR])
        await jump(club, wrong - wrong_by, lasting=rng.choice([12, 119, 120, 200]))
        wrong_by = wrong
    await jump(club, -wrong_by)
    assert club.time() == club.time.now
    event = await load(club)
    assert (event.status, event.starts_at, event.checking_in) == (Status.OPEN, club.promised, False)
    for _ in range(4):
        await club.settled(days=1)
    latest = await puzzles.latest(club.db.reader, club.guild.id)
    assert latest.posted and latest.day == today(club) == max(await puzzle_days(club))


async def test_what_was_studied_during_a_jump_comes_due_in_good_time(world):
    await world.quick_win(world.alice, world.bob)
    await jump(world, YEAR)
    match_id, player_id = (await world.db.reader.run("SELECT match_id, player_id FROM results"))[0]
    async with world.db.transaction() as db:
        await drills.add(db, player_id, match_id, [drills.Mistake("key", 0.1, "{}")])
        (drill,) = await drills.due(db, player_id, world.time(), 1)
        await drills.note_answer(db, drill, *reschedule(None, True, world.time()))
        owner = {"server_id": world.guild.id, "uploader_id": player_id}
        record = dict.fromkeys(["key", "names", "start", "events", "remarks"], "")
        await uploads.keep(db, expires_at=world.time() + 7 * DAY, **owner, **record)
    assert (await drills.backlog(world.db.reader, player_id, world.time()))[0] == 0
    await jump(world, -YEAR)
    assert await drills.backlog(world.db.reader, player_id, world.time()) == (1, None)
    assert await uploads.next_expiry(world.db.reader, world.guild.id) <= world.time() + 7 * DAY
