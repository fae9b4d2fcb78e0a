import pytest

from bot.discord_ui.interactions import intake
from tests.fake_discord import permissions


def look_broken(world):
    """Discord shows a reply to a private message as a reply to a deleted one."""
    return [m for m in world.channel.messages if m.replies_to and m.replies_to.ephemeral]


async def test_what_follows_a_private_question_is_no_reply_to_it(world):
    await world.begin(61)
    question = await world.behind_more(world.bob, "Resign")
    await world.click(world.bob, question, "Resign a backgammon: 3 points")
    assert "wins 3 points" in world.board.text
    question = (await world.command(world.admin, "admin season")).message
    await world.click(world.admin, question, "Start season 2")
    assert "Season 2 has begun" in world.board.text
    assert look_broken(world) == []


@pytest.mark.parametrize("may_post", [True, False])
async def test_a_board_fills_its_deferral_with_no_request_to_the_channel(
    world, monkeypatch, may_post
):
    await world.begin(61)
    if not may_post:
        world.channel.permissions &= ~permissions.SEND_MESSAGES
    monkeypatch.setattr(intake, "DEFER_AFTER", 0)
    async with world.db.transaction():
        reply = await world.alice.command(world.channel, "move", play="13/7 8/7")
    await world.drained()
    assert "6-1: `13/7 8/7`" in world.board.text
    assert world.board is reply.message
    assert [each for each in world.fake.requests if each.path.startswith("/channels")] == []


async def test_a_refusal_never_fills_a_public_deferral_that_could_not_be_deleted(
    world, monkeypatch
):
    await world.begin(61)
    monkeypatch.setattr(intake, "DEFER_AFTER", 0)
    world.fake.fail("DELETE", "@original$", 400)
    reply = await world.command(world.alice, "move", play="13/7")
    assert reply.messages[-1].ephemeral and "still have" in reply.messages[-1].text
    assert not any(message.loading for message in world.channel.messages)
    assert not any("still have" in message.text for message in world.channel.messages)
