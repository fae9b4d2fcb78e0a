import asyncio

import pytest

from bot.app.hosting.server_moves import Plan, carry_out
from data.storage import schema
from tests.bot.discord_ui.tournaments.event import Event
from tests.bot.discord_ui.tournaments.test_reports import report
from tests.bot.discord_ui.world import moves
from tests.data.moving.clubs import sql


async def move(world, **options):
    """To a database in which another server has every low number."""
    await world.stop()
    source, world.path = world.path, world.path.with_name("other.db")
    schema.prepare(world.path)
    if options.get("may_renumber"):
        other = Plan(source, world.path, frozenset([world.guild.id]), keep_source=True)
        await asyncio.to_thread(carry_out, other, world.time.now)
        for table in ("players", "matches", "tournaments", "group_tables"):
            sql(world.path, f"UPDATE {table} SET server_id = 0")
        for table in ("matches", "tournaments", "group_tables"):
            sql(world.path, f"UPDATE {table} SET request_id = NULL, channel_id = -id")
        sql(world.path, "UPDATE servers SET id = 0")
        sql(world.path, "UPDATE fixtures SET thread_id = -id")
        sql(world.path, "DELETE FROM seats")
        sql(world.path, "DELETE FROM jobs")
        sql(world.path, "DELETE FROM outbox")
    plan = Plan(source, world.path, frozenset([world.guild.id]), **options)
    done = await asyncio.to_thread(carry_out, plan, world.time.now)
    assert bool(done.renumbered) is plan.may_renumber
    await world.start()
    await world.settled(3)


@pytest.mark.parametrize("options", [{}, {"may_renumber": True}, {"for_other_bot": True}])
async def test_play_goes_on_by_buttons_after_a_move(world, options):
    event = Event(world)
    await event.start(format="knockout")
    (thread, *players), _ = await event.open()
    lobby_channel = world.guild.channel()
    await world.command(world.carol, "chouette", lobby_channel)
    await world.under_way()
    await world.settled(3)
    earlier = [(message, message.edits) for message in world.channel.messages]
    seq = (await world.table()).seq

    await move(world, **options)
    if options.get("for_other_bot"):
        assert world.channel.messages[: len(earlier)] == [message for message, _ in earlier]
        assert all(message.edits == edits for message, edits in earlier)
    board = [message for message in world.channel.messages if moves(message)][-1]
    for _ in range(2):
        await world.click(world.alice, board, moves(board)[0])
    await world.click(world.alice, board, "Done")
    assert (await world.table()).seq > seq
    await world.click(world.bob, lobby_channel.messages[-1], "Join")
    await world.settled(3)
    assert "Bob" in lobby_channel.messages[-1].text
    await event.ready(thread, *players)
    assert (await world.table()).place.channel_id == thread.id


@pytest.mark.parametrize("options", [{"may_renumber": True}, {"for_other_bot": True}])
async def test_a_report_can_be_confirmed_after_a_move(world, options):
    await report(world)
    await world.settled(3)
    await move(world, **options)
    assert len(world.channel.messages) == 1 + options.get("for_other_bot", 0)
    card = world.channel.messages[-1]
    await world.click(world.bob, card, "Confirm")
    await world.settled(3)
    assert "confirmed by **Bob**" in card.text
