import asyncio

import pytest

from bot.discord_ui.delivery.boards import Boards
from bot.discord_ui.delivery.sending import Sending
from bot.discord_ui.transport.own_messages import OwnMessages
from tests.bot.discord_ui.gateway.test_clocks import seconds_left


@pytest.mark.parametrize("reposted_by", ["/board", "the background"])
@pytest.mark.parametrize("button", ["24", "Done"])
async def test_a_tap_during_a_repost_goes_to_the_new_board(world, monkeypatch, reposted_by, button):
    await world.under_way(clock="fast")
    old = world.board
    if button == "Done":
        await world.click(world.alice, old, "13")
        await world.click(world.alice, old, "24")
    reposting, tap_waits, tap_shown = asyncio.Event(), asyncio.Event(), asyncio.Event()
    send, show, delete = Sending.send, Boards._show, OwnMessages.delete

    async def slow_repost(self, afresh):
        if afresh:
            reposting.set()
            await tap_waits.wait()
        return await send(self, afresh)

    async def watched_show(self, table, reply, *args, **options):
        if not (reply and reply.tapped):
            return await show(self, table, reply, *args, **options)
        tap_waits.set()
        await show(self, table, reply, *args, **options)
        return tap_shown.set()

    async def slow_delete(self, *args):
        await tap_shown.wait()
        await delete(self, *args)

    monkeypatch.setattr(Sending, "send", slow_repost)
    monkeypatch.setattr(Boards, "_show", watched_show)
    monkeypatch.setattr(OwnMessages, "delete", slow_delete)

    async def repost():
        if reposted_by == "/board":
            await world.bob.command(world.channel, "board")
        else:
            await world.client.boards.show(await world.table(), afresh=True)

    async with asyncio.timeout(10), asyncio.TaskGroup() as tasks:
        tasks.create_task(repost())
        await reposting.wait()
        await world.click(world.alice, old, button)

    assert old not in world.channel.messages
    assert [board.id for board in world.pictures] == [(await world.table()).delivery.message_id]
    assert ("`24/23 13/11`" if button == "Done" else "`24/22 …`") in world.board.text


@pytest.mark.parametrize(("clock", "waits"), [("relaxed", [45]), ("live", [20, 20])])
async def test_a_board_deleted_in_the_middle_of_a_turn_comes_back(world, clock, waits):
    await world.under_way(clock=clock)
    await world.click(world.alice, world.board, "13")
    pings, left = world.pings, await seconds_left(world)
    for seconds in waits:
        world.board.delete()
        world.time.advance(seconds)
        await world.eventually(lambda: world.pictures)
        await world.ticked()
        assert "`13/11 …`" in world.board.text
    assert (world.pings, await seconds_left(world)) == (pings, left - sum(waits))


async def test_a_board_that_is_still_there_is_not_posted_again(world):
    await world.under_way()
    board = world.board
    await world.click(world.alice, board, "13")
    edits = board.edits
    world.time.advance(45)
    await world.eventually(lambda: board.edits > edits)
    await world.ticked()
    assert (world.pictures, "`13/11 …`" in board.text) == ([board], True)
