"""A direct or group message is a small club of its own."""

import asyncio

import pytest

from bot.app.admin.chats import KEEP_UNUSED_CHAT
from bot.app.core.places import Shards
from bot.app.hosting.server_moves import Plan, carry_out, servers_in
from bot.records.ids import xgid
from bot.rules.clock import Pace
from data import jobs
from tests.bot.discord_ui.test_restoring import back_up, restore

YEAR = KEEP_UNUSED_CHAT // 86400


@pytest.fixture
async def world(world):
    """Alice and Bob are in a direct message. `club` is their server's channel."""
    for member in world.members:
        member.install()
    world.club, world.channel = world.channel, world.fake.chat(world.alice, world.bob)
    return world


async def chats_stored(world):
    return await world.db.reader.column("SELECT -id FROM servers WHERE id < 0")


async def test_a_game_has_no_clock_and_asking_for_one_is_answered(world):
    assert "have no clock" in await world.refused(world.alice, "challenge", clock="relaxed")
    await world.under_way()
    table = await world.table()
    assert table.terms.clock is Pace.NONE and table.terms.rated


async def test_a_second_game_gets_no_thread_and_links_to_the_first(world):
    await world.under_way()
    told = await world.refused(world.alice, "practice")
    assert f"https://discord.com/channels/@me/{world.channel.id}/{world.board.id}" in told


async def test_nothing_is_sent_unprompted_and_nothing_piles_up(world):
    await world.under_way(rated=False)
    await world.command(world.alice, "hint")
    await world.command(world.alice, "move", play="13/11 24/23")
    await world.command(world.carol, "challenge", world.fake.chat(world.carol, world.bob))
    # The move's own interaction calls Bob to his turn.
    await world.settled(60)
    before = [(message.id, message.edits) for message in world.channel.messages]
    # Tokens age by the real clock, so a restart stands in for their expiry.
    await world.restart()
    await world.settled(days=1)
    await world.settled(days=31)
    assert (await world.table()).match.over
    assert [(message.id, message.edits) for message in world.channel.messages] == before
    assert await world.db.reader.value("SELECT count(*) FROM outbox") == 0
    sql = "SELECT DISTINCT kind FROM jobs WHERE due_at < ?"
    assert await world.db.reader.column(sql, jobs.PARKED) == ["erase chat"]


async def test_a_chat_outlasts_a_restart_and_is_erased_after_a_year_without_use(world):
    await world.quick_win(world.alice, world.bob)
    await world.restart()
    await world.settled(days=YEAR - 1)
    assert (
        await world.db.reader.column("SELECT id FROM servers WHERE removed_at OR without_bot") == []
    )
    assert "Alice" in (await world.command(world.bob, "history")).message.text
    await world.restart(down_for=2 * KEEP_UNUSED_CHAT)
    await world.settled(days=YEAR)
    assert await chats_stored(world) == [world.channel.id]
    await world.settled(days=2)
    assert await chats_stored(world) == []
    for table in ("players", "matches", "jobs"):
        assert await world.db.reader.value(f"SELECT count(*) FROM {table}") == 0


async def test_the_language_follows_a_setting_or_else_the_challengers_locale(world):
    world.alice.locale = "es-ES"
    assert "Aceptar" in [each.label for each in (await challenge(world, world.alice)).buttons]
    assert "Accept" in [each.label for each in (await challenge(world, world.bob)).buttons]
    await world.command(world.alice, "settings", language="gl")
    await world.begin(players=(world.bob, world.alice))
    assert (await world.table()).server.language == "gl"
    assert "Your settings in this chat" in await world.refused(world.bob, "settings")


async def challenge(world, member):
    other = world.bob if member is world.alice else world.alice
    return (await world.command(member, "challenge", opponent=other)).message


async def test_nothing_from_a_chat_shows_in_another_or_in_a_server(world):
    async def seen(place):
        texts = []
        for name in ("leaderboard", "history", "games", "watch", "profile"):
            message = (await world.command(world.alice, name, place)).message
            texts.append(f"{message.text} {message.buttons} {message.menus}")
        return texts

    others = world.club, world.fake.chat(world.alice, world.bob, world.carol)
    before = [await seen(place) for place in others]
    await world.quick_win(world.alice, world.bob)
    finished = (await world.table()).id
    await world.under_way()
    assert [await seen(place) for place in others] == before
    _, history, games, *_ = await seen(world.channel)
    assert "Bob" in history and "Bob" in games
    for place in others:
        for name in ("review", "replay"):
            told = (await world.command(world.alice, name, place, match=str(finished))).message
            assert told.ephemeral and "Bob" not in told.text and not told.attachments
        await world.command(world.alice, "move", place, play="13/11 24/23")
    assert (await world.table()).match.turns_played == 2


@pytest.mark.parametrize("rated_in_chat", [False, True])
async def test_no_advice_in_a_chat_on_a_rated_game_elsewhere(world, rated_in_chat):
    if not rated_in_chat:
        world.channel = world.club
    await world.under_way()
    position = xgid.write_xgid((await world.table()).match)
    world.channel = world.fake.chat(world.alice)
    assert "being played" in await world.refused(world.alice, "hint", id=position)


async def test_forgetting_says_what_it_reaches_and_everywhere_reaches_chats(world):
    group = world.fake.chat(world.alice, world.bob, world.carol)
    for place in (world.channel, group, world.club):
        await world.command(world.alice, "settings", place, coach=True)

    async def known_in():
        sql = "SELECT server_id FROM players WHERE user_id = ?"
        return set(await world.db.reader.column(sql, world.alice.id))

    question = (await world.command(world.alice, "forget")).message
    assert "in this chat" in question.text and "other servers or chats" in question.text
    await world.click(world.alice, question, "Forget me in this chat")
    assert await known_in() == {-group.id, world.guild.id}
    back_up(world)
    question = (await world.command(world.alice, "forget", world.club)).message
    await world.click(world.alice, question, "Forget me everywhere")
    assert await known_in() == set()
    await restore(world)
    assert await known_in() == set()


async def test_a_restored_game_tells_of_its_new_dice_at_the_next_command(world):
    await world.under_way()
    back_up(world)
    await world.type_turn()
    await restore(world)
    await world.command(world.alice, "board")
    assert any("restored from a backup" in message.text for message in world.channel.messages)
    await world.tap_turn()


@pytest.mark.parametrize("for_other_bot", [False, True])
async def test_a_chat_moves_with_shard_0_and_play_goes_on(world, for_other_bot):
    await world.under_way()
    await world.stop()
    source, world.path = world.path, world.path.with_name("other.db")
    plan = Plan(source, world.path, Shards(7, (0,)), for_other_bot=for_other_bot)
    await asyncio.to_thread(carry_out, plan, world.time.now)
    assert -world.channel.id in [each.id for each in servers_in(world.path)]
    await world.start()
    await world.settled(3)
    await world.type_turn()
    assert (await world.table()).match.turns_played == 3
    await world.settled(days=YEAR + 2)
    assert await chats_stored(world) == []
