import io

import discord
import pytest

from .conftest import seated
from .errors import Impossible, NoAnswer
from .permissions import (
    ATTACH_FILES,
    CREATE_PUBLIC_THREADS,
    SEND_IN_THREADS,
    SEND_MESSAGES,
    VIEW_CHANNEL,
)


def picture():
    return discord.File(io.BytesIO(b"png"), "board.png")


@pytest.mark.parametrize(
    ("lost", "code"), [(VIEW_CHANNEL, 50001), (SEND_MESSAGES, 50013), (ATTACH_FILES, 50013)]
)
async def test_a_lost_permission_stops_channel_messages_but_not_replies(table, lost, code):
    table.channel.permissions &= ~lost
    await table.refused(table.outlet.send(file=picture()), code)
    _, seen = await table.move()
    assert not seen.app_permissions.value & lost
    assert not seen.channel.permissions_for(seen.guild.me).value & lost
    await seen.response.send_message("still here")


async def test_a_nonce_stops_a_repeat(table):
    first = await table.outlet.send("hi", nonce="turn-1")
    assert (await table.outlet.send("hi", nonce="turn-1")).id == first.id
    assert len(table.channel.messages) == 1


async def test_deleted_things_and_the_log_of_retries(table):
    sent = await table.outlet.send("hi")
    table.channel.messages[0].delete()
    await table.refused(sent.edit(content="again"), 10008)
    assert table.fake.retried_refusals == []
    await table.refused(sent.edit(content="again"), 10008)
    assert table.fake.retried_refusals == table.fake.requests[-1:]

    await table.channel.delete()
    assert table.client.get_channel(table.channel.id) is None
    await table.refused(table.client.fetch_channel(table.channel.id), 10003)


async def test_threads(table):
    channel = await table.client.fetch_channel(table.channel.id)
    starter = await channel.send("challenge")
    outlet = await starter.create_thread(name="Alice v Bob")
    [thread] = table.channel.threads
    await table.refused(starter.create_thread(name="again"), 160004)
    sent = await outlet.send("board")

    await thread.archive()
    await table.refused(sent.edit(content="old board"), 50083)
    with pytest.raises(Impossible):
        await table.alice.command(thread, "move", play="13/7")
    await outlet.send("wake up")
    assert not thread.archived and len(thread.messages) == 2
    await table.alice.command(thread, "move", play="13/7", wait=False)
    assert (await table.client.take()).channel.parent_id == channel.id

    await thread.archive(locked=True)
    await table.refused(outlet.send("hello?"), 160005)
    await thread.reopen()
    table.channel.permissions &= ~(SEND_IN_THREADS | CREATE_PUBLIC_THREADS)
    await table.refused(outlet.send("hello?"), 50013)
    await table.refused((await channel.send("another")).create_thread(name="no"), 50013)
    await thread.delete()
    await table.refused(outlet.send("hello?"), 10003)


async def test_an_outage_differs_from_a_removal(table):
    await table.guild.outage()
    assert table.client.get_guild(table.guild.id).unavailable
    await table.guild.recover()
    assert not table.client.get_guild(table.guild.id).unavailable
    await table.guild.remove_bot()
    assert table.client.get_guild(table.guild.id) is None
    await table.refused(table.outlet.send("hi"), 50001)
    await table.guild.add_bot()
    assert table.client.get_channel(table.channel.id)


async def test_faults(table):
    table.fake.fail("POST", "/messages$", 503)
    await table.refused(table.outlet.send("lost"), 0)
    table.fake.fail("POST", "/messages$", 503, after=True)
    await table.refused(table.outlet.send("kept"), 0)
    limited = table.fake.fail("POST", "/messages$", 429, times=2, retry_after=0.01)
    await table.outlet.send("patient")
    table.fake.fail("*", "", 400, 200000, times=None)
    await table.refused(table.outlet.send("rude"), 200000)
    table.fake.clear_faults()
    await table.outlet.send("fine")
    assert [message.content for message in table.channel.messages] == ["kept", "patient", "fine"]
    assert limited.hits == 2


async def test_retrying_an_answer_whose_receipt_was_lost_is_no_violation(table):
    table.fake.fail("POST", "/callback$", 429, after=True, retry_after=0.01)
    reply, seen = await table.move()
    await table.refused(seen.response.send_message("board"), 40060)
    assert reply.message.content == "board"


async def test_until_says_what_it_waited_for(table):
    with pytest.raises(NoAnswer, match=r"lambda: table\.channel\.threads"):
        await table.fake.until(lambda: table.channel.threads, timeout=0.01)


async def test_long_runs_can_keep_less():
    async with seated(keep_requests=2, keep_files=False) as table:
        await table.outlet.send(file=picture())
        [board] = table.channel.messages[0].attachments
        assert (len(table.fake.requests), board.data, board.size) == (2, None, 3)
