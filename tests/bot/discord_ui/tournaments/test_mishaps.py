import discord
import pytest


async def test_a_deleted_event_card_comes_back(world, event):
    await event.create()
    event.card.delete()
    await event.command("start")
    await world.settled(3)
    assert sum("Under way" in message.text for message in world.channel.messages) == 1


@pytest.mark.parametrize("deleted", ["card", "thread"])
async def test_a_deletion_delays_a_match_and_forfeits_nobody(world, event, deleted):
    world.expects_retries = True
    await event.start()
    match, other = await event.open()
    await event.play(*other)
    await world.settled(500)
    if deleted == "card":
        event.card_in(match[0]).delete()
    else:
        await match[0].delete()
        await world.eventually(lambda: len(world.channel.threads) == 2)
    await world.settled(100)
    [(thread, *players)] = await event.open()
    assert "Nobody has lost" in event.card_in(thread).text
    await world.settled(400)
    await event.play(thread, *players)
    assert (await event.kinds())[:2] == ["played", "played"]


async def test_a_match_under_way_moves_to_a_new_thread(world, event):
    await event.start()
    thread, first, second = (await event.open())[0]
    await event.ready(thread, first, second)
    await thread.delete()
    await world.eventually(lambda: len(world.channel.threads) == 2)
    await world.settled()
    moved = (await event.open())[0][0]
    assert any(message.attachments for message in moved.messages)
    assert (await world.table()).timer.started_at is not None
    await event.concede(moved, second)
    assert await event.kinds() == ["played", ""]


async def test_the_limit_on_threads_delays_a_match_and_says_so_once(world, event):
    world.expects_retries = True
    world.guild.thread_limit = 1
    await event.start(format="knockout")
    await event.play(*(await event.open())[0])
    assert "as many active threads" in event.news
    await world.settled(3600)
    await world.settled(30)
    assert sum("is delayed" in message.text for message in world.channel.messages) == 1
    await event.play(*(await event.open())[0])
    assert (await event.kinds())[:2] == ["played", "played"]


async def test_notices_of_threads_are_deleted_whatever_their_id(world, event):
    world.fake.notices_share_ids = False
    await event.start()
    assert [thread.notice.deleted for thread in world.channel.threads] == [True, True]


async def test_a_thread_that_was_opened_but_not_noted_is_used(world, event):
    await event.create()
    left_behind = world.channel.thread("T1 Player0 – Player3", by_bot=True)
    await event.command("start")
    assert (await event.open())[0][0] is left_behind and len(world.channel.threads) == 2


async def test_a_thread_that_was_opened_despite_a_server_error_is_not_opened_again(world, event):
    await event.create()
    fault = world.fake.fail("POST", "/threads", status=502, after=True)
    await event.command("start")
    assert fault.hits and len(world.channel.threads) == 2


async def test_a_thread_is_tried_again_after_the_clock_is_put_back(world, event):
    await event.create()
    world.fake.fail("POST", "/threads", status=503)
    await event.command("start")
    assert world.channel.threads == []
    world.time.jump(days=-2)
    await world.ticked()
    await world.settled(120)
    await world.settled(30)
    assert world.time() == world.time.now and len(world.channel.threads) == 2


async def test_many_joins_are_gathered_into_few_edits(world, event):
    await event.create(40)
    assert event.card.edits <= 2 and "Entered: 40" in event.card.text


async def test_nobody_loses_their_place_to_a_call_that_could_not_be_posted(world, event):
    await event.create(start="in 20 minutes")
    where = (await event.overview()).tournament.where
    allowed = world.channel.permissions
    world.channel.permissions = allowed & ~discord.Permissions(send_messages=True).value
    await world.eventually(lambda: not world.client.poster.may_post(where))
    await world.settled(300)
    await world.settled(900)
    world.channel.permissions = allowed
    await world.eventually(lambda: world.client.poster.may_post(where))
    await world.settled(30)
    _, started = world.channel.messages
    assert "has begun, with 4 players" in started.text


async def test_a_match_whose_thread_is_locked_is_called_in_another(world, event):
    world.expects_retries = True
    await event.start(format="knockout")
    match, other = await event.open()
    await event.play(*other)
    await match[0].archive(locked=True)
    await world.settled(600)
    [(thread, *players)] = await event.open()
    assert thread is not match[0]
    await event.play(thread, *players)
    assert await event.kinds() == ["played", "played", ""]


async def test_a_match_in_an_archived_thread_can_be_arranged(world, event):
    world.expects_retries = True
    await event.start(format="league")
    _, first, second = (await event.open())[0]
    thread = await event.want(first, second)
    await thread.archive()
    await event.command("offer", first, times="in 2 days", opponent=second)
    assert not thread.archived and event.card_in(thread).pinged == {second.id}


async def test_a_lost_permission_forfeits_nobody_and_its_end_needs_no_news(world, event):
    await event.create()
    where, allowed = (await event.overview()).tournament.where, world.channel.permissions
    lost = discord.Permissions(send_messages=True, create_public_threads=True)
    world.channel.permissions = allowed & ~lost.value
    await world.eventually(lambda: not world.client.poster.may_post(where))
    await event.command("start")
    await world.settled(3600)
    assert "cannot open threads" in event.card.text
    world.channel.permissions = allowed
    await world.eventually(lambda: world.client.poster.may_post(where))
    await world.settled(30)
    assert all(thread for thread, _, _ in await event.open()) and await event.kinds() == ["", ""]
    assert not any(each.text.strip().endswith("is delayed.") for each in world.channel.messages)


async def test_a_series_ends_with_its_channel(world, event):
    world.expects_retries = True
    await event.create(0, start="in 10 minutes", repeat="weekly")
    await world.channel.delete()
    for _ in range(4):
        await world.settled(days=7)
        await world.settled(3)
    assert await world.db.reader.run("SELECT status FROM tournaments") == [("cancelled",)] * 2
