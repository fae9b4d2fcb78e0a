import asyncio

import discord
import pytest

from .channels import FORUM, VOICE
from .errors import Impossible
from .messages import MEMBER_ADDED, RENAMED
from .permissions import CREATE_PUBLIC_THREADS


async def start(table, name="Table 1"):
    channel = await table.client.fetch_channel(table.channel.id)
    return await channel.create_thread(name=name, type=discord.ChannelType.public_thread)


@pytest.mark.parametrize("shared", [True, False])
async def test_a_thread_with_no_message_leaves_a_notice_that_can_be_deleted(table, shared):
    table.fake.notices_share_ids = shared
    outlet = await start(table)
    [notice] = [message async for message in table.outlet.history(after=outlet.parent)]
    assert (notice.type, notice.author) == (discord.MessageType.thread_created, table.client.user)
    assert (notice.content, notice.reference.channel_id) == ("Table 1", outlet.id)
    assert (notice.id == outlet.id) == shared
    assert (await table.outlet.fetch_message(notice.id)).type == notice.type
    await table.refused(notice.edit(content="no"), 50021, "system message")
    await notice.delete()
    assert table.channel.messages == [] and table.channel.threads[0].notice.deleted
    await outlet.send("still here")


async def test_only_a_public_thread_may_be_started(table):
    channel = await table.client.fetch_channel(table.channel.id)
    await table.refused(channel.create_thread(name="hidden"), 50013, "private")
    table.channel.permissions &= ~CREATE_PUBLIC_THREADS
    await table.refused(start(table), 50013)
    assert table.channel.threads == table.channel.messages == []


async def test_archiving_and_renaming(table):
    outlet = await start(table)
    [thread] = table.channel.threads
    board = await outlet.send("board")
    await outlet.edit(name="Done", archived=True)
    assert (thread.name, thread.archived, thread.messages[-1].kind) == ("Done", True, RENAMED)
    for request in (board.edit(content="x"), outlet.edit(name="x"), outlet.edit(archived=True)):
        await table.refused(request, 50083)
    await outlet.edit(archived=False)
    await board.edit(content="again")
    await table.refused(outlet.edit(locked=True), 50013)
    await thread.archive(locked=True)
    await table.refused(outlet.edit(archived=False), 50013)
    await thread.delete()
    await table.refused(outlet.edit(archived=False), 10003)


async def test_a_third_rename_must_wait(table):
    outlet = await start(table)
    await outlet.edit(name="one")
    await outlet.edit(name="two")
    third = asyncio.create_task(outlet.edit(name="three"))
    await table.fake.until(lambda: table.fake.violations)
    third.cancel()
    assert "renamed" in table.fake.violations.pop()
    assert table.channel.threads[0].name == "two"


async def test_another_persons_thread_can_be_reopened_but_not_archived(table):
    thread = table.channel.thread()
    outlet = await table.client.fetch_channel(thread.id)
    await table.refused(outlet.edit(archived=True), 50013)
    await thread.archive()
    assert not (await outlet.edit(archived=False)).archived


async def test_the_limit_counts_active_threads(table):
    table.guild.thread_limit = 1
    first = await start(table)
    await table.refused(start(table), 160006)
    await table.refused((await first.parent.send("hi")).create_thread(name="no"), 160006)
    await first.edit(archived=True)
    second = await start(table)
    await table.refused(first.edit(archived=False), 160006)
    await table.refused(first.send("wake up"), 160006)

    await table.guild.remove_bot()
    await table.guild.add_bot()
    guild = table.client.get_guild(table.guild.id)
    assert list(guild.threads) == await guild.active_threads() == [second]
    assert guild.threads[0].owner_id == table.client.user.id


async def test_adding_a_member_leaves_a_notice_for_good_and_a_mention_leaves_none(table):
    outlet = await start(table)
    [thread] = table.channel.threads
    for _ in range(2):
        await outlet.add_user(table.alice)
    [notice] = thread.messages
    assert (notice.kind, notice.about) == (MEMBER_ADDED, table.alice)
    await table.refused(outlet.get_partial_message(notice.id).delete(), 50021, "system message")
    await table.refused(outlet.add_user(discord.Object(1)), 10007)

    await outlet.send(table.bob.mention)
    assert thread.member_ids == {table.alice.id}
    await outlet.send(table.bob.mention, allowed_mentions=discord.AllowedMentions(users=True))
    assert (thread.member_ids, len(thread.messages)) == ({table.alice.id, table.bob.id}, 3)


async def test_a_silent_mention_adds_a_member_and_notifies_nobody(table):
    outlet = await start(table)
    [thread] = table.channel.threads
    allowed = discord.AllowedMentions(users=True)
    sent = await outlet.send(table.bob.mention, allowed_mentions=allowed, silent=True)
    assert thread.member_ids == {user.id for user in sent.mentions} == {table.bob.id}
    assert thread.messages[-1].pinged == set()


async def test_a_voice_channel_has_messages_but_no_threads(table):
    voice = await table.client.fetch_channel(table.guild.channel(kind=VOICE).id)
    assert isinstance(voice, discord.VoiceChannel)
    await table.refused((await voice.send("hi")).create_thread(name="no"), 50024, "type 2")


async def test_a_forum_has_posts_but_no_messages(table):
    forum = table.guild.channel(kind=FORUM)
    outlet = table.client.get_partial_messageable(forum.id)
    await table.refused(outlet.send("hi"), 50008, "forum")
    bare = table.send("POST", f"/channels/{forum.id}/threads", {"name": "x", "type": 11})
    await table.refused(bare, 50035, "needs a message")
    with pytest.raises(Impossible):
        await table.alice.command(forum, "move", play="13/7")

    channel = await table.client.fetch_channel(forum.id)
    post, first = await channel.create_thread(name="Cup", content="Welcome")
    assert first.id == post.id and forum.threads[0].messages[0].content == "Welcome"
    await table.alice.command(forum.threads[0], "move", play="13/7", wait=False)
    assert isinstance((await table.client.take()).channel.parent, discord.ForumChannel)
