"""What Discord refuses, and how the bot carries on."""

import pytest

from bot.app.core.errors import Cause
from bot.app.core.places import Where
from bot.app.study import reviews
from bot.discord_ui.interactions import intake
from bot.discord_ui.transport.traffic import TEXT_ONLY_SECONDS
from bot.presenter.cards import Card
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal
from tests.bot.discord_ui.commands.study.test_reviews import reviewed_win
from tests.bot.discord_ui.tournaments.event import Event
from tests.fake_discord import permissions
from tests.fake_discord.channels import NEWS, NEWS_THREAD


@pytest.fixture
def event(world):
    return Event(world)


@pytest.mark.parametrize("path", ["command", "tap", "post", "edit"])
async def test_restricted_uploads_give_a_text_board_for_a_while(world, path):
    await world.under_way()
    if path == "edit":
        await world.click(world.alice, world.board, "13")
    world.guild.uploads_restricted = True
    if path == "command":
        await world.command(world.alice, "move", play="13/11 24/23")
    elif path == "tap":
        await world.click(world.alice, world.board, "13")
    elif path == "post":
        await world.client.boards.show(await world.table(), afresh=True)
    else:
        world.fake.expire_tokens()
        board = world.board
        await world.settled(45)
        assert world.board is board
    delivery = (await world.table()).delivery
    assert "```" in world.board.text and not world.board.attachments
    assert (delivery.message_id, delivery.behind) == (world.board.id, None)
    assert not delivery.parked

    await world.command(world.alice, "board")
    assert "The board is in text" in world.board.text
    assert sum(request.code == 400001 for request in world.fake.requests) == 1
    world.guild.uploads_restricted = False
    world.time.advance(TEXT_ONLY_SECONDS + 1)
    await world.command(world.alice, "board")
    assert world.board.attachments


async def test_the_outbox_posts_text_where_uploads_are_restricted(world, event):
    await event.start(format="knockout")
    await event.play(*(await event.open())[0])
    await event.play(*(await event.open())[0])
    thread, first, second = (await event.open())[0]
    await event.ready(thread, first, second)
    await world.command(second, "resign", thread, level="backgammon")
    posted = len(world.channel.messages)
    world.guild.uploads_restricted = True
    await world.command(world.admin, "admin end", match=str((await world.table()).id), winner=first)
    world.client.poster.traffic.text_only.clear()
    await world.settled(60)
    assert world.guild.id in world.client.poster.traffic.text_only
    assert len(world.channel.messages) > posted and not world.board.attachments


async def test_an_export_says_that_its_files_were_refused(world, event):
    await event.start()
    world.guild.uploads_restricted = True
    assert Wording().refusal(Refusal(Cause.NO_FILES)) in (await event.command("export")).text


async def test_one_key_makes_a_post_in_each_channel(world):
    channels = world.channel, world.guild.channel("other")
    for channel in channels:
        await world.client.poster.post(Where(world.guild.id, channel.id), Card("Hello"), "key")
    assert [len(channel.messages) for channel in channels] == [1, 1]


async def test_a_repeated_post_whose_message_was_deleted_is_made_afresh(world):
    where = Where(world.guild.id, world.channel.id)
    await world.client.poster.post(where, Card("Hello"), "key")
    world.board.delete()
    assert await world.client.poster.post(where, Card("Hello"), "key") == world.board.id


async def test_a_match_cannot_be_moved_out_of_a_channel_that_only_the_bot_cannot_view(world):
    await world.under_way()
    other = world.guild.channel("other")

    async def offered():
        listed = (await world.command(world.alice, "games", other)).message
        return len(listed.menus)

    usual = await offered()
    await world.channel.restrict_to(world.bob)
    assert await offered() == usual + 1
    await world.channel.restrict_to()
    world.channel.permissions &= ~permissions.VIEW_CHANNEL
    await world.fake.gateway.settle(0)
    assert await offered() == usual


async def test_a_refused_thread_name_is_tried_without_the_players(world, event):
    world.guild.blocked_words = ["Player0"]
    await event.start()
    assert sorted("Player" in thread.name for thread in world.channel.threads) == [False, True]


async def test_a_thread_that_has_no_allowed_name_holds_up_no_other(world, event):
    world.guild.blocked_words = ["T1 "]
    await event.start()
    assert [thread.name[:3] for thread in world.channel.threads] == ["T2 "]
    assert not any("is delayed" in message.text for message in world.channel.messages)


async def test_a_thread_that_opened_despite_a_server_error_is_not_opened_twice(world, event):
    world.fake.fail("POST", "/threads$", after=True)
    await event.start()
    assert len(world.channel.threads) == 2


async def test_an_announcement_channel_gets_threads_of_its_own_type(world, event):
    world.channel = world.guild.channel("news", kind=NEWS)
    await event.start()
    assert [thread.kind for thread in world.channel.threads] == [NEWS_THREAD] * 2


async def test_a_review_finishes_in_a_thread_that_was_archived_meanwhile(world, monkeypatch):
    await reviewed_win(world)
    thread, stored = world.channel.thread(by_bot=True), reviews.stored

    async def archived_meanwhile(*arguments):
        await world.fake.until(lambda: list(world.fake.interactions.values())[-1].original, 10)
        await thread.archive()
        return await stored(*arguments)

    monkeypatch.setattr(reviews, "stored", archived_meanwhile)
    monkeypatch.setattr(intake, "DEFER_AFTER", 0)
    reply = await world.command(world.alice, "review", thread)
    assert "Error 1 of 13" in reply.message.text


async def test_a_match_parked_in_an_archived_thread_resumes(world):
    world.expects_retries = True
    parent = world.channel
    world.channel = thread = parent.thread()
    await world.under_way()
    parent.permissions &= ~permissions.SEND_IN_THREADS
    await world.fake.gateway.settle(0)
    await world.client.boards.show(await world.table(), afresh=True)
    await thread.archive()
    await world.settled()
    assert (await world.table()).delivery.parked
    parent.permissions |= permissions.SEND_IN_THREADS

    async def resumed():
        return not (await world.table()).delivery.parked

    await world.eventually(resumed)
    assert not thread.archived


async def test_the_puzzles_channel_is_refused_in_a_server_without_the_bot(world):
    await world.guild.remove_bot(keep_commands=True)
    reply = await world.done(
        world.admin.command(world.channel, "admin puzzle", channel=world.channel)
    )
    assert "I am not a member" in reply.message.text
