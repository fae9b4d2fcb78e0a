import re

import pytest

from tests.fake_discord import permissions


async def ratings(world, **options):
    text = (await world.command(world.admin, "leaderboard", **options)).message.text
    return {name: int(rating) for name, rating in re.findall(r"` \*\*(\w+)\*\* (\d+)", text)}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("threads", {"enabled": True}),
        ("end", {"match": "1"}),
        ("void", {"match": "1"}),
        ("season", {}),
    ],
)
async def test_only_managers(world, name, options):
    assert "Manage Server" in await world.refused(world.alice, f"admin {name}", **options)


async def test_each_match_gets_a_thread_where_one_may_be_made(world):
    await world.command(world.admin, "admin threads", enabled=True)
    challenge = await world.begin(61)
    (thread,) = world.channel.threads
    await world.eventually(lambda: not challenge.buttons)
    assert world.pictures == []
    assert (thread.idle_minutes, thread.member_ids) == (10080, {world.alice.id, world.bob.id})
    assert "6-1: `…`" in thread.messages[-1].text
    world.look_away()
    await world.command(world.alice, "move", channel=thread, play="13/7 8/7")
    assert thread.messages[-1].pinged == {world.bob.id}

    world.channel.permissions &= ~permissions.CREATE_PUBLIC_THREADS
    await world.begin(61)
    assert len(world.channel.threads) == len(world.pictures) == 1


async def test_ending_a_stuck_match(world):
    await world.under_way(length=3)
    (choice,) = await world.admin.autocomplete(world.channel, "admin end", match="bob")
    assert choice.name == "#1 Alice 0–0 Bob"
    assert "must be" in await world.refused(world.admin, "admin end", match="1", winner=world.carol)
    assert "its number" in await world.refused(world.admin, "admin end", match="Bob")
    await world.command(world.admin, "admin end", match=choice.name, winner=world.bob)
    assert await ratings(world) == {"Bob": 1517, "Alice": 1483}
    await world.begin()
    await world.command(world.admin, "admin end", match="2")
    assert "cancelled" in world.board.text


async def test_a_manager_reaches_no_other_servers_match(world):
    await world.begin()
    other = world.fake.guild()
    outsider = other.member("Eve", manage_server=True)
    reply = await world.command(outsider, "admin end", channel=other.channel(), match="1")
    assert "no record" in reply.message.text


async def test_voiding_a_result_recomputes_the_ratings(world):
    await world.quick_win(world.alice, world.bob, length=3)
    await world.quick_win(world.alice, world.carol)
    await world.command(world.admin, "admin void", match="#1")
    assert await ratings(world) == {"Alice": 1510, "Carol": 1490}
    history = await world.refused(world.alice, "history")
    assert re.search(r"(?s)#2.*\+10.*#1.*voided", history)
    assert "void already" in await world.refused(world.admin, "admin void", match="1")


async def test_a_new_season_keeps_the_old_table(world):
    await world.quick_win(world.alice, world.bob)
    question = (await world.command(world.admin, "admin season")).message
    button = question.button("Start season 2")
    await world.click(world.admin, question, button)
    assert "begun already" in (await world.click(world.admin, question, button)).message.text
    await world.quick_win(world.bob, world.carol)
    assert await ratings(world) == {"Bob": 1510, "Carol": 1490}
    assert await ratings(world, season=1) == {"Alice": 1510, "Bob": 1490}
    assert "only reached season 2" in await world.refused(world.bob, "leaderboard", season=3)


async def test_forget_resigns_and_erases_but_leaves_opponents_whole(world):
    await world.quick_win(world.alice, world.bob)
    waiting = (await world.command(world.alice, "challenge")).message
    await world.under_way()
    question = (await world.command(world.alice, "forget")).message
    assert "1 open game" in question.text
    await world.click(world.alice, question, question.buttons[0])
    await world.eventually(lambda: "has left" in world.board.text and not waiting.buttons)
    await world.eventually(lambda: len(world.pictures) == 2)

    assert list(await ratings(world)) == ["Bob"]
    assert (await world.refused(world.bob, "history")).count("**Former player**") == 2
    await world.command(world.admin, "admin void", match="3")
    assert await ratings(world) == {"Bob": 1490}
    await world.restart()
    stored = world.path.read_bytes()
    assert b"Bob" in stored
    assert b"alice" not in stored.lower()
    assert world.alice.id.to_bytes(8, "big") not in stored


async def rows(world):
    tables = ["servers", "players", "matches", "seats", "log", "results", "standings", "tallies"]
    return sum([await world.db.reader.value(f"SELECT count(*) FROM {table}") for table in tables])


async def removed(world):
    return await world.db.reader.value("SELECT removed_at FROM servers")


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(world):
    await world.quick_win(world.alice, world.bob)
    await world.guild.outage()
    await world.guild.recover()
    await world.command(world.alice, "help")
    assert not await removed(world)
    await world.guild.remove_bot()
    await world.eventually(lambda: removed(world))
    await world.guild.add_bot()

    async def back():
        return not await removed(world)

    await world.eventually(back)
    await world.begin()
    await world.guild.remove_bot()
    await world.eventually(lambda: removed(world))
    world.time.advance(days=30)

    async def empty():
        return await rows(world) == 0

    await world.eventually(empty)


async def test_a_removal_while_the_bot_was_down_is_noticed(world):
    await world.quick_win(world.alice, world.bob)
    await world.stop()
    await world.guild.remove_bot()
    world.guild = world.fake.guild()
    await world.start()
    assert await world.eventually(lambda: removed(world)) == world.time()
