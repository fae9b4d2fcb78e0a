import pytest

from bot.app.core.places import Where
from bot.presenter.cards import Accent, Card, Panel


def card(text, panel):
    return Card(text, panel=Panel(Accent.TURN, panel))


@pytest.mark.parametrize(
    ("text", "panel", "edits"),
    [("First", "Waiting", 0), ("Second", "Waiting", 1), ("First", "Over", 1)],
)
async def test_a_repeated_post_is_one_message_with_the_latest_words(world, text, panel, edits):
    poster, where = world.client.poster, Where(world.guild.id, world.channel.id)
    first = await poster.post(where, card("First", "Waiting"), "key")
    assert await poster.post(where, card(text, panel), "key") == first
    [message] = world.channel.messages
    assert text in message.text and panel in message.text
    assert message.edits == edits
