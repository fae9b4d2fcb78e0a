"""A button that an earlier version posted, and that this one does not know."""

import pytest

from tests.bot.discord_ui.tournaments.event import Event


async def tap_retired(world, member, message):
    button = {"type": 2, "style": 2, "label": "Old", "custom_id": "retired:1:2"}
    message.layout = [{"type": 1, "components": [button]}]
    reply = await world.click(member, message, "Old")
    await world.settled()
    return reply


async def challenge(world):
    await world.command(world.alice, "challenge", opponent=world.bob)


async def duel(world):
    await world.under_way()


async def duel_with_a_player_away(world):
    await world.under_way()
    world.look_away()


async def result(world):
    await world.quick_win(world.alice, world.bob)


async def lobby(world):
    await world.command(world.alice, "chouette")


async def chouette(world):
    await lobby(world)
    for member in (world.bob, world.admin):
        await world.click(member, world.board, "Join")
    await world.click(world.alice, world.board, "Start")


async def event(world):
    await Event(world).create(2)


@pytest.mark.parametrize(
    "begin", [challenge, duel, duel_with_a_player_away, result, lobby, chouette, event]
)
async def test_it_brings_up_the_current_card_in_place(world, begin):
    await begin(world)
    await world.settled()
    message, posted = world.board, len(world.channel.ever)
    buttons = message.buttons
    await tap_retired(world, world.carol, message)
    assert buttons and message.buttons == buttons
    assert len(world.channel.ever) == posted


async def test_on_a_message_with_no_card_it_says_where_to_go(world):
    accepted = await world.under_way()
    private = await world.more(world.alice)
    for message in (accepted, private):
        answer = (await tap_retired(world, world.alice, message)).message
        assert answer.ephemeral and "`/board` shows your game" in answer.text
