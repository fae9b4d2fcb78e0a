"""Slow, limited and unanswered requests."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from bot.app.core.places import Where
from bot.cli.hosting.health import keep_reporting
from bot.discord_ui.gateway.client import Client
from bot.discord_ui.transport import own_messages, poster, traffic
from bot.discord_ui.transport.send_errors import NotPosted
from bot.presenter.cards import Card


@pytest.fixture
def here(world):
    return Where(world.guild.id, world.channel.id)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(poster, "EDIT_SECONDS", 0.1)
    monkeypatch.setattr(poster, "PROBE_SECONDS", 0.1)
    monkeypatch.setattr(own_messages, "EDIT_SECONDS", 0.1)


async def test_giving_up_during_a_global_limit_hangs_no_later_request(world, here, impatient):
    message_id = await world.client.poster.post(here, Card("First"), "first")
    limit = world.fake.fail("PATCH", "/messages/", 429, retry_after=0.5, is_global=True)
    with pytest.raises(NotPosted):
        await world.client.poster.edit(here, message_id, Card("Edited"))
    await world.fake.until(lambda: limit.hits)
    await world.client.poster.post(here, Card("Second"), "second")
    await world.fake.until(lambda: [m.text for m in world.channel.messages] == ["Edited", "Second"])


async def test_the_post_that_empties_a_bucket_returns_and_the_next_waits(world, here):
    world.fake.empty_bucket("POST", "/messages$")
    await world.client.poster.post(here, Card("First"), "first")
    channel = world.client.get_partial_messageable(here.channel_id)
    with pytest.raises(TimeoutError):
        await world.client.poster.traffic.send(lambda: channel.send("Second"), seconds=0.2)
    assert [message.text for message in world.channel.messages] == ["First"]


async def test_the_answer_that_empties_a_bucket_is_noted_at_once(world):
    await world.begin(61, 31)
    world.fake.empty_bucket("POST", "/callback$")
    await world.command(world.alice, "move", play="13/7 8/7")
    assert (await world.table()).delivery.message_id == world.board.id


async def test_a_late_edit_does_not_overwrite_a_newer_one(world, here, impatient, monkeypatch):
    posting = world.client.poster
    message_id = await posting.post(here, Card("First"), "key")
    with world.fake.slow("PATCH", "/messages/"):
        for text in ("Late", "Overtaken"):
            with pytest.raises(NotPosted):
                await posting.edit(here, message_id, Card(text))
        assert world.board.edits == 0
    monkeypatch.setattr(poster, "EDIT_SECONDS", 30)
    await posting.edit(here, message_id, Card("Newest"))
    assert (world.board.text, world.board.edits) == ("Newest", 2)


async def test_a_boards_slow_edit_is_not_posted_again(world, impatient):
    await world.under_way()
    await world.click(world.alice, world.board, "13")
    board, posted, edits = world.board, len(world.channel.ever), world.board.edits
    with world.fake.slow("PATCH", "/messages/"):
        world.time.advance(45)  # An unfinished turn's board is refreshed by then.
        await world.run_due()
    await world.fake.until(lambda: board.edits > edits)
    assert len(world.channel.ever) == posted


@pytest.mark.parametrize("all_routes", [True, False])
async def test_health_knows_when_nothing_can_be_sent(world, here, all_routes, tmp_path):
    posting = world.client.poster
    world.fake.fail("*", "/" if all_routes else "/messages", 503, times=None)
    with pytest.raises(NotPosted):
        await posting.post(here, Card("Hello"), "key")
    assert await posting.can_send()
    world.time.advance(traffic.SILENT_SECONDS + 1)
    report = tmp_path / "report"
    reporting = asyncio.create_task(keep_reporting(world.client, report))
    await world.eventually(report.exists)
    reporting.cancel()
    assert json.loads(report.read_text())["connected"] is not all_routes
    world.fake.clear_faults()
    assert await posting.can_send()


@pytest.mark.parametrize(("shard_ids", "seconds"), [(None, 1), ([0, 1], 2), ([3], 4)])
async def test_processes_share_the_allowance_by_their_shards(
    world, monkeypatch, shard_ids, seconds
):
    services = world.services
    monkeypatch.setattr(services, "can_hear", services.can_hear)
    limited = Client(services, print, 4, shard_ids).poster.traffic
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(traffic, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(traffic, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    for _ in range(41):
        await limited.send(lambda: asyncio.sleep(0))
    assert waits[-1] == seconds
