"""Whole games where the bot cannot post: in a chat, and in a server that lacks it."""

import asyncio
import json

import pytest

from bot.app.hosting import health
from bot.app.matches.clocks import CALL_AFTER
from bot.app.matches.delivery import receipts
from bot.cli.hosting.health import keep_reporting
from bot.discord_ui.interactions import intake
from tests.bot.discord_ui.world import World
from tests.games import SHORT_GAME, scripted


@pytest.fixture
def world(world):
    world.enter_chat()
    yield world
    assert [each for each in world.fake.requests if each.path.startswith("/channels")] == []


async def a_day_passes(world):
    world.fake.expire_tokens()
    await world.settled(days=1)


async def play_out(world, turn, after_each=None):
    while not (await world.table()).match.over:
        await turn(world)
        table = await world.table()
        assert table.delivery.shown_seq == table.seq
        if after_each:
            await after_each(world)
    assert any(file.filename.endswith(".mat") for file in world.pictures[-1].attachments)


@pytest.mark.parametrize("in_server", [False, True])
async def test_a_game_by_taps_with_one_installer_and_its_rematch(world, in_server):
    if in_server:
        world.enter_server_without_app()
    await world.begin(*SHORT_GAME, cube=True)
    await play_out(world, World.tap_turn)
    assert len(world.pictures) == 1
    await a_day_passes(world)
    await world.click(world.bob, world.board, "Rematch")
    await world.click(world.alice, world.board, "Accept")
    assert world.board.attachments
    assert not (await world.table()).match.over


async def test_a_typed_game_through_expired_tokens_and_a_restart(world):
    world.bob.install()
    await world.begin(*SHORT_GAME, cube=False)
    await world.type_turn()
    await world.type_turn()
    old = world.board
    await a_day_passes(world)
    await world.restart(down_for=86400)
    await world.type_turn()
    table = await world.table()
    assert world.board.pinged == set(table.actor.user_ids)
    late = await world.click(world.alice, old, old.buttons[0])
    assert late.message.ephemeral
    assert (await world.table()).seq == table.seq
    await play_out(world, World.type_turn, a_day_passes)


async def test_a_tapped_match_goes_on_to_its_next_game_with_a_day_between_moves(world):
    await world.begin(length=7)
    for _ in range(4):
        await a_day_passes(world)
        await world.tap_turn()
    await a_day_passes(world)
    await world.command(world.alice, "resign", level="backgammon")
    assert (await world.table()).match.game == 2
    await a_day_passes(world)
    await world.tap_turn()
    assert (await world.table()).delivery.message_id == world.board.id


async def test_a_slow_move_pings_an_absent_opponent_and_its_refusal_is_private(world, monkeypatch):
    await world.begin(61)
    await a_day_passes(world)
    monkeypatch.setattr(intake, "DEFER_AFTER", 0)
    async with world.db.transaction():
        wrong = await world.alice.command(world.channel, "move", play="13/7")
        right = await world.alice.command(world.channel, "move", play="13/7 8/7")
    await world.drained()
    assert [(each.deleted, each.ephemeral) for each in wrong.messages] == [
        (True, False),
        (False, True),
    ]
    board, call = right.messages
    assert board.attachments
    assert call.pinged == {world.bob.id}


async def test_practice_goes_on_where_a_server_keeps_the_apps_replies_private(world):
    world.enter_server_without_app()
    world.alice.may_use_external_apps = False
    await world.command(world.alice, "practice", level="expert")
    for _ in range(3):
        before = (await world.table()).seq
        reply = await world.type_turn()
        assert reply.message.attachments
        assert (await world.table()).seq > before
    assert world.channel.ever == []


@pytest.mark.parametrize("turn", [World.tap_turn, World.type_turn])
async def test_a_game_against_the_computer_with_slow_answers(world, monkeypatch, turn):
    monkeypatch.setattr(intake, "DEFER_AFTER", 0)
    world.use_dice(scripted(*SHORT_GAME))
    await world.command(world.alice, "practice")
    await play_out(world, turn)
    assert len(world.pictures) == 1
    assert not any(message.loading for message in world.channel.messages)


async def test_a_confirmation_arrives_after_the_boards_token_has_expired(world):
    await world.begin(61)
    await a_day_passes(world)
    question = await world.behind_more(world.bob, "Resign")
    await world.click(world.bob, question, "Resign a backgammon: 3 points")
    assert "wins 3 points" in world.board.text


async def test_a_player_who_has_just_left_is_called_once_by_a_follow_up(world):
    await world.begin(cube=False)
    await world.tap_turn()
    before = world.pings
    await world.settled(CALL_AFTER + 1)
    await world.settled(CALL_AFTER + 1)
    assert world.pings == [*before, (await world.table()).actor.user_id]
    assert world.pictures == [world.board]
    await world.tap_turn()


async def test_a_challenge_that_nobody_would_see_is_refused_with_the_reason(world):
    world.enter_server_without_app()
    world.alice.may_use_external_apps = False
    for options in ({}, {"opponent": world.bob}):
        assert "Use External Apps" in await world.refused(world.alice, "challenge", **options)
    assert await world.db.reader.value("SELECT count(*) FROM matches") == 0


@pytest.mark.parametrize("declines", [False, True])
async def test_someone_who_was_only_challenged_can_be_forgotten(world, declines):
    challenge = (await world.command(world.alice, "challenge", opponent=world.bob)).message
    if declines:
        await world.click(world.bob, challenge, "Decline")
    await a_day_passes(world)
    question = (await world.click(world.bob, challenge, "Forget me…")).message
    await world.click(world.bob, question, "Forget me in this chat")
    assert await world.db.reader.column("SELECT user_id FROM players WHERE user_id") == [
        world.alice.id
    ]


async def test_a_chat_that_is_out_of_reach_leaves_the_bot_healthy(world, tmp_path):
    await world.begin()
    await world.tap_turn()
    await a_day_passes(world)
    path = tmp_path / "report.json"
    reporting = asyncio.create_task(keep_reporting(world.client, path))
    await world.eventually(path.exists)
    reporting.cancel()
    assert health.Report(**json.loads(path.read_text())).state is health.State.HEALTHY


async def test_a_board_that_waits_for_a_tap_is_not_offered_for_moving(world):
    world.enter_server_without_app()
    await world.begin()
    await receipts.park(world.services, await world.table(), charge=False)
    assert (await world.table()).delivery.parked
    listed = (await world.command(world.alice, "games", world.guild.channel())).messages[0]
    assert "#1" in listed.text and not listed.menus


async def test_a_lapsed_challenge_names_no_command_where_readers_may_lack_it(world):
    world.enter_server_without_app()
    card = (await world.command(world.alice, "challenge", opponent=world.bob, clock="live")).message
    await world.settled(180)
    await world.click(world.bob, card, "Accept")
    await world.settled(310)
    [lapsed] = [each.text for each in world.channel.messages if "has lapsed" in each.text]
    assert "/challenge" not in lapsed
