from bot.app.puzzles import posts
from data.errors import StorageError, Trouble
from data.study import puzzles
from tests.bot.discord_ui.puzzles.stock import BEST, CLOSE, POOR, answer, restart, stock, until
from tests.fake_discord.permissions import ATTACH_FILES, INVITED, SEND_MESSAGES

DAY = 86400


def numbers(channel):
    return [int(message.text.split("**")[1].split()[-1]) for message in channel.messages]


async def set_up(world, **options):
    return await world.refused(world.admin, "admin puzzle", **options)


async def test_a_week_across_a_clock_change_downtime_and_a_restart(world):
    await stock(world)
    await until(world, "2027-03-25T12:00Z")
    await world.command(world.admin, "admin timezone", zone="Europe/Madrid")
    assert "every day at 09:00" in await set_up(world, time="9am")

    for number, day in enumerate(["26T08", "27T08", "28T07", "29T07"], 1):
        await until(world, f"2027-03-{day[:3]}{int(day[3:]) - 1:02}:59:59Z")
        assert len(world.channel.messages) == number - 1
        await until(world, f"2027-03-{day}:00Z")
        assert numbers(world.channel) == list(range(1, number + 1))
        assert f"Streak: {number} day" in await answer(world, world.alice, BEST)
        if number != 3:
            streak = 1 if number == 4 else number
            assert f"Streak: {streak} day" in await answer(world, world.bob, POOR)
    await answer(world, world.carol, BEST)

    await restart(world, 60)
    await restart(world, 2 * DAY)
    assert numbers(world.channel) == [1, 2, 3, 4, 5]
    assert f"puzzle 4:** `{BEST}`" in world.board.text
    assert f"2 chose `{BEST}` · 2 points\n1 chose `{POOR}` · 0 points" in world.board.text
    assert "Streak: 5 days" in await answer(world, world.alice, CLOSE)

    await until(world, "2027-04-01T07:00Z")
    assert numbers(world.channel) == [1, 2, 3, 4, 5, 6] and world.pings == []
    assert len({message.attachments[0].data for message in world.channel.messages}) == 6
    table = (await world.click(world.bob, world.board, "Puzzle table")).message
    await world.click(world.bob, table, "Earlier month")
    assert "`1.` **Alice** 9 points · 5 answers" in table.text

    old = (await world.click(world.carol, world.channel.messages[0], "Answer")).message
    assert old.ephemeral and "**Puzzle 1** has closed" in old.text and BEST in old.text
    new = (await world.click(world.carol, world.board, "Answer")).message
    assert new.ephemeral and new.button("Done").disabled


async def test_a_post_that_was_sent_but_not_noted_appears_once(world, monkeypatch):
    async def full_disk(*_):
        raise StorageError(Trouble.FULL, world.path)

    await stock(world)
    await set_up(world)
    world.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(posts, "posted", full_disk)
        world.time.advance(3600)
        await world.eventually(lambda: numbers(world.channel))
        await world.stop()
    await world.start()
    await world.settled(5)
    assert numbers(world.channel) == [1]
    assert (await puzzles.latest(world.db.reader, world.guild.id)).posted


async def test_the_post_is_the_puzzle_that_people_have_already_asked_for(world):
    await stock(world)
    await answer(world, world.alice, BEST)
    await set_up(world, time="18:00")
    await until(world, "2027-01-15T18:00Z")
    assert numbers(world.channel) == [1]
    assert "already answered" in await answer(world, world.alice, BEST)


async def test_changing_the_time_zone_or_channel_repeats_nothing_and_off_stops(world):
    await stock(world)
    other = world.guild.channel("puzzles")
    await restart(world)
    await set_up(world)
    await until(world, "2027-01-15T09:00Z")
    await world.command(world.admin, "admin puzzle", time="20:00")
    await world.done(world.admin.command(world.channel, "admin puzzle", channel=other))
    await world.command(world.admin, "admin timezone", zone="America/New_York")
    await until(world, "2027-01-17T00:59Z")
    assert (numbers(world.channel), numbers(other)) == ([1], [])
    await until(world, "2027-01-17T01:00Z")
    assert numbers(other) == [2]
    assert "no puzzles" in await set_up(world, enabled=False)
    await world.settled(days=1)
    assert numbers(other) == [2]
    assert "Daily puzzle 3" in await world.refused(world.alice, "puzzle")


async def test_what_stands_in_the_way_is_named(world):
    assert "Manage Server" in await world.refused(world.alice, "admin puzzle")
    assert "banana" in await set_up(world, time="banana")
    reply = await world.command(world.admin, "admin puzzle", world.channel.thread())
    assert "text or announcement channel" in reply.message.text
    world.channel.permissions = INVITED & ~SEND_MESSAGES & ~ATTACH_FILES
    await restart(world)
    assert "**Send Messages** and **Attach Files**" in await set_up(world)
    assert await world.db.reader.run("SELECT * FROM puzzle_schedules") == []


async def test_a_post_waits_for_a_lost_permission(world):
    await stock(world)
    await set_up(world)
    world.channel.permissions = INVITED & ~SEND_MESSAGES
    await restart(world)
    await answer(world, world.alice, BEST)
    await world.settled(days=3)
    assert world.channel.messages == []
    assert "Streak: 2 days" in await answer(world, world.alice, BEST)
    world.channel.permissions = INVITED
    await restart(world)
    assert numbers(world.channel) == [2]


async def test_a_deleted_channel_costs_no_puzzle_or_streak_and_is_easily_replaced(world):
    await stock(world)
    doomed = world.guild.channel("puzzles")
    await restart(world)
    await world.command(world.admin, "admin puzzle", doomed)
    await world.settled(3600)
    await answer(world, world.alice, BEST)
    await doomed.delete()
    await world.eventually(lambda: world.client.get_channel(doomed.id) is None)
    for _ in range(3):
        await world.settled(days=1)
    assert f"<#{world.channel.id}>" in await set_up(world)
    await world.settled()
    assert numbers(world.channel) == [2]
    assert "Streak: 2 days" in await answer(world, world.alice, BEST)


async def test_turning_it_off_and_on_keeps_the_channel_and_time(world):
    await stock(world)
    other = world.guild.channel("puzzles")
    await restart(world)
    await world.command(world.admin, "admin puzzle", other, time="18:30")
    await set_up(world, enabled=False)
    await world.command(world.admin, "admin timezone", zone="Europe/London")
    await world.settled(days=1)
    assert other.messages == []
    assert f"<#{other.id}> every day at 18:30" in await set_up(world, enabled=True)
    await until(world, "2027-01-16T18:30Z")
    assert numbers(other) == [1]


async def test_a_time_that_has_just_passed_loses_no_post(world):
    await stock(world)
    await set_up(world, time="18:00")
    await until(world, "2027-01-15T18:00Z")
    await until(world, "2027-01-16T10:00Z")
    await set_up(world, time="09:00")
    await world.settled()
    assert numbers(world.channel) == [1, 2]
    await until(world, "2027-01-17T09:00Z")
    assert numbers(world.channel) == [1, 2, 3]
