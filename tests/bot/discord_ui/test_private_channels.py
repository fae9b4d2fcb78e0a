"""What is played in a channel is shown to those who can view it, and to its players."""

import io
import zipfile

import pytest

from tests.bot.discord_ui.tournaments.event import Event
from tests.fake_discord.permissions import INVITED, VIEW_CHANNEL

HIDDEN = "only for its players"


@pytest.fixture
async def hall(world):
    """An open channel. The world's own is now private: Carol can view it, and Eve cannot."""
    world.club = world.guild.role("Club")
    world.eve = world.guild.member("Eve", manage_server=True)
    for member in world.members:
        member.give(world.club)
    await world.channel.restrict_to(world.club)
    return world.guild.channel("hall")


async def ask(world, member, channel, name, /, **options):
    return await (await world.command(member, name, channel, **options)).shown()


async def suggested(member, channel, name, option="match"):
    return [choice.value for choice in await member.autocomplete(channel, name, **{option: ""})]


async def can_replay(world, member, channel):
    shown = await ask(world, member, channel, "replay", match="1")
    assert bool(shown.attachments) != (HIDDEN in shown.text)
    assert await suggested(member, channel, "replay") == ["1"] * bool(shown.attachments)
    return bool(shown.attachments)


async def test_a_live_game_is_watched_only_by_those_who_can_view_its_channel(world, hall):
    await world.under_way()
    for options in ({}, {"player": world.alice}):
        outside = await ask(world, world.eve, hall, "watch", **options)
        assert "Bob" not in outside.text
        assert not outside.attachments + outside.menus
        assert "Bob" in (await ask(world, world.carol, hall, "watch", **options)).text
    assert await suggested(world.eve, hall, "admin end") == []
    assert await suggested(world.admin, hall, "admin end") == ["1"]

    watched = await ask(world, world.carol, hall, "watch", player=world.alice)
    world.carol.roles.clear()
    assert HIDDEN in (await world.click(world.carol, watched, "Refresh")).message.text


@pytest.mark.parametrize("awarded", [False, True])
async def test_a_manager_ends_a_match_in_a_deleted_channel_and_sees_no_names(world, hall, awarded):
    world.expects_retries = True
    await world.under_way()
    await world.channel.delete()
    wrong = await ask(world, world.eve, hall, "admin end", match="1", winner=world.carol)
    assert "not playing" in wrong.text and "Alice" not in wrong.text
    winner = {"winner": world.bob} if awarded else {}
    told = await ask(world, world.eve, hall, "admin end", match="1", **winner)
    assert told.text == "Match #1 is ended." and (await world.table()).match.over
    again = await ask(world, world.eve, hall, "admin end", match="1")
    assert "Alice" not in again.text
    await world.settled(60)
    assert all(message.ephemeral for message in hall.ever)


async def test_an_outsider_learns_only_who_beat_whom(world, hall):
    await world.quick_win(world.alice, world.bob)
    assert not await can_replay(world, world.eve, hall)
    assert HIDDEN in (await ask(world, world.eve, hall, "review", match="1")).text
    for name in ("review", "admin void"):
        assert await suggested(world.eve, hall, name) == []
    history = await ask(world, world.eve, hall, "history", player=world.alice)
    assert "🔒 won 3–0 against Bob" in history.text.replace("*", "")
    assert history.menus == []
    assert "Alice" in (await ask(world, world.eve, hall, "leaderboard")).attachments[0].description
    # The ratings are the whole server's, so any manager can correct them.
    assert not (await ask(world, world.eve, hall, "admin void", match="1")).ephemeral


async def test_a_viewer_loses_a_match_with_its_channel_and_a_player_keeps_it(world, hall):
    await world.quick_win(world.alice, world.bob)
    assert await can_replay(world, world.carol, hall)
    history = await ask(world, world.carol, hall, "history", player=world.alice)
    await world.channel.restrict_to(world.admin)
    for menu in history.menus:
        reply = await world.done(world.carol.choose(history, menu.options[0].value, menu))
        assert HIDDEN in reply.message.text
    assert await can_replay(world, world.bob, hall)


@pytest.mark.parametrize("opened_by", ["the bot", "a member"])
@pytest.mark.parametrize("archived", [False, True])
async def test_a_public_thread_counts_as_its_channel(world, hall, opened_by, archived):
    parent = world.channel
    if opened_by == "the bot":
        await world.command(world.admin, "admin threads", enabled=True)
    else:
        world.channel = parent.thread()
    await world.begin(61, 31)
    world.channel = parent.threads[0]
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.command(world.bob, "resign", level="backgammon")
    await world.settled(60)
    if archived:
        await world.channel.archive()
        await world.restart()
    assert await can_replay(world, world.carol, hall)
    assert not await can_replay(world, world.eve, hall)


async def test_a_private_thread_is_private_and_its_games_stay_in_it(world):
    await world.command(world.admin, "admin threads", enabled=True)
    parent, thread = world.channel, world.channel.thread(private=True)
    thread.member_ids = {world.alice.id, world.bob.id, world.admin.id}
    world.channel = thread
    await world.quick_win(world.alice, world.bob)
    assert (parent.messages, parent.threads) == ([], [thread])
    assert not await can_replay(world, world.carol, parent)
    assert await can_replay(world, world.admin, thread)
    assert await can_replay(world, world.bob, parent)


@pytest.mark.parametrize("doubt", ["obfuscated", "deleted", "no bot user"])
async def test_where_the_bot_cannot_tell_only_that_channel_and_the_players_see(world, doubt):
    hall, owner = world.guild.channel("hall"), world.guild.member("Olga")
    owner.give(world.guild.role("Administrators", 1 << 3))
    await world.quick_win(world.alice, world.bob)
    await world.settled(60)
    assert await can_replay(world, owner, hall)
    if doubt == "obfuscated":
        world.channel.permissions = INVITED & ~VIEW_CHANNEL
    elif doubt == "deleted":
        await world.channel.delete()
    else:
        await world.guild.remove_bot(keep_commands=True)
    assert not await can_replay(world, world.carol, hall)
    assert not await can_replay(world, owner, hall)
    assert await can_replay(world, world.bob, hall)
    assert doubt == "deleted" or await can_replay(world, world.carol, world.channel)


async def test_a_game_is_shared_only_before_those_who_could_see_it_anyway(world, hall):
    async def shares(channel):
        replay = await ask(world, world.alice, channel, "replay", match="1")
        before = len(channel.messages)
        await world.click(world.alice, replay, "Share game")
        return len(channel.messages) > before

    await world.quick_win(world.alice, world.bob)
    alike, wider = world.guild.channel("alike"), world.guild.channel("wider")
    await alike.restrict_to(world.club)
    await wider.restrict_to(world.club, world.eve)
    found = [await shares(each) for each in (world.channel, alike, wider, hall)]
    assert found == [True, True, False, False]


async def test_a_team_game_is_shown_to_its_members(world, hall):
    lobby = await ask(world, world.alice, world.channel, "team", versus=True)
    await world.click(world.bob, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    world.alice.roles.clear()
    assert not (await ask(world, world.eve, hall, "watch", player=world.bob)).attachments
    assert (await ask(world, world.alice, hall, "watch", player=world.bob)).attachments


async def test_an_event_is_listed_and_joined_only_by_those_who_can_view_its_channel(world, hall):
    event = Event(world)
    event.players = [world.alice, world.bob]
    await event.create(2)
    assert "Friday" not in (await ask(world, world.eve, hall, "tournament list")).text
    assert await suggested(world.eve, hall, "tournament standings", "event") == []
    for name in ("standings", "export", "start", "pause", "resume", "cancel"):
        for typed in (None, "#1", "Friday Cup"):
            told = (await ask(world, world.eve, hall, f"tournament {name}", event=typed)).text
            assert "no event" in told or "no tournament" in told, told

    listed = await ask(world, world.carol, hall, "tournament list")
    card = (await world.done(world.carol.choose(listed, listed.menus[0].options[0].value))).message
    assert "Friday Cup" in card.text
    world.carol.roles.clear()
    assert HIDDEN in (await world.click(world.carol, card, "Join")).message.text
    assert len((await event.overview()).entries) == 2
    world.bob.roles.clear()
    assert await suggested(world.bob, hall, "tournament standings", "event") == ["#1"]


async def test_a_title_is_named_only_before_those_who_can_view_its_event(world, hall):
    event = Event(world)
    event.players = list(world.members)
    await event.start(4, format="knockout", length=1)
    await event.play_out()
    assert "Friday Cup" not in (await ask(world, world.alice, hall, "profile")).text
    assert "Friday Cup" in (await ask(world, world.alice, world.channel, "profile")).text
    assert not await can_replay(world, world.eve, hall)
    export = await ask(world, world.carol, hall, "tournament export")
    assert len(zipfile.ZipFile(io.BytesIO(export.attachments[-1].data)).namelist()) == 3
    await world.channel.restrict_to()
    assert "Friday Cup" in (await ask(world, world.alice, hall, "profile")).text


async def move_game(world, member, channel):
    games = await ask(world, member, channel, "games")
    await world.done(member.choose(games, games.menus[0].options[0].value))
    await world.settled(60)


async def test_someone_put_out_of_a_private_thread_can_move_their_game(world):
    world.expects_retries = True
    parent, world.channel = world.channel, world.channel.thread(private=True)
    world.channel.member_ids = {world.alice.id, world.bob.id}
    await world.under_way()
    assert not (await ask(world, world.alice, parent, "games")).menus
    world.channel.member_ids.remove(world.alice.id)
    await move_game(world, world.alice, parent)
    assert parent.messages[-1].attachments


async def test_a_match_that_is_moved_out_of_a_private_event_does_not_name_it(world, hall):
    event = Event(world)
    event.players = list(world.members)
    await event.start(4, format="knockout", length=1)
    thread, first, second = (await event.open())[0]
    await event.ready(thread, first, second)
    assert "Friday Cup" in (await ask(world, world.admin, hall, "watch")).text
    first.roles.clear()
    await move_game(world, first, hall)
    assert hall.messages[-1].attachments
    watched = await ask(world, world.eve, hall, "watch")
    assert first.name in watched.text
    assert not [each for each in (*hall.ever, watched) if "Friday" in each.text]
