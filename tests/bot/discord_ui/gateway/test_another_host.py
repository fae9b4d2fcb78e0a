"""A club takes its history to another host, whose bot is invited before or after it starts."""

import asyncio

import pytest

from bot.app.hosting import server_moves
from tests.bot.discord_ui.tournaments.event import Event


async def hand_over(world, invited_first):
    """Returns once the new bot is in the server, and has had time to post."""
    await world.guild.remove_bot()
    await world.settled(60)
    await world.stop()
    club = world.path.with_name("club.db")
    chosen = frozenset({world.guild.id})
    plan = server_moves.Plan(world.path, club, chosen, keep_source=True, for_other_bot=True)
    await asyncio.to_thread(server_moves.carry_out, plan, world.time())
    world.path = club
    for channel in world.fake.channels.values():
        channel.nonces.clear()  # Each bot has its own.
    if invited_first:
        await world.guild.add_bot()
    await world.start()
    if not invited_first:
        await world.settled(60)
        await world.guild.add_bot()
    parked = "SELECT count(*) FROM matches WHERE parked"

    async def has_resumed():
        return not await world.db.reader.value(parked)

    await world.eventually(has_resumed)
    for _ in range(3):
        await world.settled(10)


@pytest.mark.parametrize("invited_first", [True, False])
async def test_all_that_was_open_is_posted_afresh(world, invited_first):
    world.expects_retries = True
    running = Event(world)
    await world.under_way()
    await running.start()
    (waiting, *_), (playing, *players) = await running.open()
    await running.ready(playing, *players)
    entries, lobby, table = (world.guild.channel(name) for name in ("entries", "lobby", "table"))
    await world.command(world.admin, "tournament create", entries, name="Next")
    await world.command(world.alice, "team", lobby)
    chouette = (await world.command(world.alice, "chouette", table)).message
    for member in (world.bob, world.carol):
        await world.click(member, chouette, "Join")
    await world.click(world.alice, chouette, "Start")
    await world.settled(3)
    places = [world.channel, waiting, playing, entries, lobby, table]
    old = {message.id for place in places for message in place.ever}

    await hand_over(world, invited_first)
    expected = ["The draw", "Ready", "More", "Join", "Join", "More"]
    for place, label in [*zip(places, expected, strict=True), (world.channel, "More")]:
        fresh = [message for message in place.messages if message.id not in old]
        assert [b.label for message in fresh for b in message.buttons].count(label) == 1, place
