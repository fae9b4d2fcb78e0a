"""What the outbox promises every feature, shown with two kinds of message made for the test."""

import pytest

from bot.app.core.places import Where
from bot.app.jobs.kinds import Subject
from bot.app.jobs.runner import SET_ASIDE_SECONDS
from bot.app.outbox import KeptCard, OneOff
from bot.discord_ui.delivery.makers import MAKERS
from bot.discord_ui.delivery.sender import RETRY_SECONDS, Outgoing
from bot.presenter.cards import Card
from tests.fake_discord.permissions import INVITED, SEND_MESSAGES

CARD = KeptCard("test card", Subject.SERVER, gap=5)
POST = OneOff("test post", Subject.SERVER)


class Feature:
    def __init__(self, world):
        self.world, self.text = world, None
        self.meanwhile = None
        """It is awaited once, after a message has been made and before it is sent."""

    async def make(self, services, poster, entry):
        text = entry.facts.get("text", self.text)
        if text == "bug":
            raise KeyError(text)
        if meanwhile := self.meanwhile:
            self.meanwhile = None
            await meanwhile()
        return text and Outgoing(Where(self.world.guild.id, self.world.channel.id), Card(text))

    async def change(self, text):
        async with self.world.db.transaction() as db:
            self.text = text
            await CARD.outdate(db, self.world.guild.id, self.world.time())

    async def post(self, *texts):
        async with self.world.db.transaction() as db:
            for text in texts:
                await POST.post(db, self.world.guild.id, {"text": text} if text else {}, 0)

    async def shown_after(self, seconds=0):
        await self.world.settled(seconds)
        return [message.text for message in self.world.channel.messages]

    async def allow(self, permissions):
        self.world.channel.permissions = permissions
        await self.world.fake.gateway.settle(0)


@pytest.fixture
async def feature(world, monkeypatch):
    feature = Feature(world)
    for kind in (CARD, POST):
        monkeypatch.setitem(MAKERS, kind, feature.make)
    await world.restart()
    await world.command(world.admin, "admin language", language="en")
    return feature


async def test_posts_keep_their_order_and_appear_once_when_an_answer_is_lost(world, feature):
    world.fake.fail("POST", "/messages", status=503, after=True)
    await feature.post("one", "two", "three")
    assert await feature.shown_after() == ["one"]
    await world.restart()
    assert await feature.shown_after(RETRY_SECONDS) == ["one", "two", "three"]
    assert await POST.all_about(world.db.reader, world.guild.id) == []


async def test_a_post_that_is_refused_for_good_holds_up_no_other(world, feature):
    world.fake.fail("POST", "/messages", status=400, code=200000)
    await feature.post("one", "two")
    assert await feature.shown_after() == ["two"]


async def test_a_post_that_meets_a_bug_is_tried_again_only_until_another_waits(world, feature):
    world.expects_errors = True
    await feature.post("bug")
    assert await feature.shown_after() == []
    assert await POST.first(world.db.reader, world.guild.id)
    await feature.post("two")
    assert await feature.shown_after(SET_ASIDE_SECONDS) == ["two"]


async def test_a_post_that_is_asked_for_again_as_it_is_dropped_is_sent(world, feature):
    async def ask_again():
        async with world.db.transaction() as db:
            feature.text = "wanted after all"
            await POST.job.schedule(db, (await POST.first(db, world.guild.id)).id, 0)

    feature.meanwhile = ask_again
    await feature.post(None)
    assert await feature.shown_after() == ["wanted after all"]


async def test_changes_are_gathered_into_one_edit(world, feature):
    await feature.change("one")
    assert await feature.shown_after() == ["one"]
    for text in ("two", "three"):
        await feature.change(text)
        assert await feature.shown_after(2) == ["one"]
    assert await feature.shown_after(1) == ["three"]
    assert world.board.edits == 1


async def test_a_change_during_a_send_is_shown_after_it(feature):
    feature.meanwhile = lambda: feature.change("two")
    await feature.change("one")
    assert await feature.shown_after() == ["one"]
    assert await feature.shown_after(CARD.gap) == ["two"]


async def test_a_deleted_card_is_posted_again_but_a_failed_edit_is_not(world, feature):
    await feature.change("one")
    await world.settled()
    world.board.delete()
    await feature.change("two")
    assert await feature.shown_after(CARD.gap) == ["two"]
    world.fake.fail("PATCH", "/messages/", status=503)
    await feature.change("three")
    assert await feature.shown_after(CARD.gap) == ["two"]
    assert await feature.shown_after(RETRY_SECONDS) == ["three"]
    assert len(world.channel.ever) == 2


async def test_messages_wait_for_a_permission_without_asking_discord(world, feature):
    await feature.allow(INVITED & ~SEND_MESSAGES)
    asked = len(world.fake.requests)
    await feature.change("card")
    await feature.post("one", "two")
    assert await feature.shown_after() == await feature.shown_after(3600) == []
    assert len(world.fake.requests) == asked
    await feature.allow(INVITED)
    await world.eventually(lambda: len(world.channel.messages) == 3)
    assert [text for text in await feature.shown_after() if text != "card"] == ["one", "two"]


async def test_a_permission_that_returns_during_a_refused_send_is_not_missed(world, feature):
    world.fake.fail("POST", "/messages", status=403, code=50013)
    world.expects_retries = True
    feature.meanwhile = lambda: world.client.on_guild_channel_update(None, world.channel)
    await feature.change("card")
    assert await feature.shown_after() == ["card"]


async def test_a_card_in_a_deleted_channel_is_not_tried_at_each_change_of_permissions(
    world, feature
):
    await feature.change("one")
    await world.settled()
    await world.channel.delete()
    await feature.change("two")
    await world.settled(CARD.gap)
    asked = len(world.fake.requests)
    await world.client.on_guild_channel_update(None, world.channel)
    await world.settled()
    assert len(world.fake.requests) == asked
