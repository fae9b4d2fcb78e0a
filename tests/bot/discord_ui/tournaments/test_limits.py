"""The longest names, where there are no embeds and a whole card must fit in one text."""

import discord
import pytest

from tests.fake_discord.permissions import INVITED


def enrol(world, event, count, letter):
    for number in range(count):
        event.players.append(world.guild.member(f"{number:03}" + letter * 29))
        world.members.append(event.players[-1])


@pytest.mark.parametrize("letter", ["🎲", "_"])
async def test_long_names_fit_every_card(world, event, letter):
    no_embeds = INVITED & ~discord.Permissions(embed_links=True).value
    world.channel = world.guild.channel(permissions=no_embeds)
    await world.command(world.admin, "admin language", language="es")
    enrol(world, event, 24, letter)
    options = {"format": "league", "pace": "correspondence", "repeat": "weekly"}
    await event.create(24, name=letter * 60, start="in 2 days", **options)
    assert "24" in event.card.text
    for player in event.players[8:]:
        await world.click(player, event.card, event.card.buttons[1])
    question = await event.command("start")
    await event.click(world.admin, question, question.buttons[0])
    await world.settled(3)
    player = event.players[0]
    mine = await event.click(player, event.card, event.card.buttons[0])
    assert len(mine.menus[0].options) == 7
    for option in mine.menus[0].options:
        await world.done(player.choose(mine, option.value))
    await world.settled()
    assert (await event.click(player, event.card, event.card.buttons[0])).text.count("https") == 7
    assert "seed:" in (await event.click(player, event.card, event.card.buttons[-1])).text
    assert (await event.command("list")).menus
    assert await player.autocomplete(world.channel, "tournament standings", event="")
    for command in ("games", "watch", "tournament standings"):
        assert letter in (await world.command(player, command)).message.text


async def test_everyone_in_a_full_field_is_called_to_check_in(world, event):
    enrol(world, event, 256, "_")
    await event.create(256, name="_" * 60, start="in 20 minutes")
    await world.settled(300)
    calls = world.channel.messages[1:]
    assert sorted(each for call in calls for each in call.pinged) == [p.id for p in event.players]
