"""A game is one message, and only someone who is away is pinged."""

import pytest

from tests.bot.discord_ui.gateway.test_clocks import notice, seconds_left
from tests.fake_discord import permissions
from tests.games import SHORT_GAME, scripted
from tests.marks import needs_engine


def own_requests(world):
    """Those that count against Discord's 50 a second."""
    return [request for request in world.fake.requests if request.path.startswith("/channels/")]


async def quick_players(world):
    for member in (world.alice, world.bob):
        await world.command(member, "settings", quick=True)


async def tap_to_the_end(world, between=lambda: None):
    turns = 0
    while not (await world.table()).match.over:
        between()
        await world.tap_turn()
        turns += 1
    return turns


async def test_a_tapped_game_between_prompt_players(world):
    await quick_players(world)
    challenge = await world.begin(*SHORT_GAME, cube=True)
    await tap_to_the_end(world, lambda: world.time.advance(10))
    assert world.channel.ever == [challenge, world.board]
    assert world.pings == [world.bob.id]
    assert own_requests(world) == []
    assert (await world.table()).seed.commitment in challenge.text
    assert [file.filename for file in world.board.attachments] == ["board.png", "match-1.mat"]


async def test_a_game_on_the_pad_leaves_at_most_three_messages_and_three_pings(world):
    await world.begin(*SHORT_GAME, cube=True)
    world.look_away()
    await tap_to_the_end(world, lambda: world.time.advance(10))
    assert len(world.channel.messages) <= 3
    assert 1 <= len(world.pings) <= 3


async def test_a_typed_game_between_prompt_players(world):
    challenge = await world.begin(*SHORT_GAME)
    await world.type_to_the_end()
    assert world.channel.messages == [challenge, world.board]
    assert world.pings == [world.bob.id]
    assert own_requests(world) == []


@pytest.mark.parametrize("how", ["tap_turn", "type_turn"])
async def test_a_player_who_is_away_is_pinged_once_on_a_fresh_board(world, how):
    challenge = await world.under_way()
    for waiting in (world.bob, world.alice):
        old, before = world.board, world.pings
        world.look_away()
        await getattr(world, how)()
        assert (old.deleted, world.pings) == (True, [*before, waiting.id])
        assert f"{waiting.mention} 2-1: `…`" in world.board.content
        assert not world.board.replies_to
    world.time.advance(3600)
    await world.ticked()
    assert (world.channel.messages, len(world.pings)) == ([challenge, world.board], 3)


@pytest.mark.parametrize(("waited", "pinged"), [(119, False), (120, True)])
async def test_a_player_is_present_for_two_minutes(world, waited, pinged):
    await world.under_way()
    await world.click(world.alice, world.board, "13")
    world.time.advance(waited)
    await world.command(world.alice, "move", play="13/10")
    assert bool(world.board.pinged) == pinged


@pytest.mark.parametrize(("clock", "seconds"), [("relaxed", 45), ("live", 20), ("fast", 20)])
async def test_an_untouched_turn_is_called_once_and_its_clock_runs_on(world, clock, seconds):
    await world.under_way(clock=clock)
    old, left = world.board, await seconds_left(world)
    world.time.advance(seconds - 1)
    await world.ticked()
    assert world.board is old
    world.time.advance(1)
    await world.eventually(lambda: old.deleted)
    world.time.advance(seconds)
    await world.ticked()
    assert world.pings == [world.bob.id, world.alice.id]
    assert await seconds_left(world) == left - 2 * seconds


async def test_the_call_survives_a_restart_and_is_not_made_to_someone_who_has_begun(world):
    await world.under_way()
    await world.click(world.alice, world.board, "13")
    world.time.advance(60)
    await world.ticked()
    await world.command(world.alice, "move", play="13/10")
    assert world.pings == [world.bob.id]
    await world.restart()
    world.time.advance(45)
    await world.eventually(lambda: world.board.pinged == {world.bob.id})


@needs_engine
@pytest.mark.parametrize("how", ["tap_turn", "type_turn"])
async def test_practice_never_pings(world, how):
    await world.command(world.alice, "settings", quick=True, coach=False)
    await world.command(world.alice, "practice")
    for _ in range(6):
        world.time.advance(600)
        await getattr(world, how)()
    await world.command(world.admin, "admin end", match="1")
    assert (world.pings, len(world.channel.messages)) == ([], 2)
    assert not any("<@" in message.text for message in world.channel.ever)


async def test_a_private_confirmation_edits_the_live_board(world):
    await world.begin(61, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    board = world.board
    question = (await world.click(world.bob, board, "Double")).message
    await world.click(world.bob, question, "Double to 2")
    assert (world.board, question.deleted) == (board, True)
    assert "**Take**" in board.text


@pytest.mark.parametrize("code", [30046, 10008])
async def test_a_board_that_cannot_be_edited_is_posted_afresh(world, code):
    await world.under_way()
    old = world.board
    world.fake.fail("POST", "/callback", status=400, code=code)
    await world.click(world.alice, old, "13")
    assert old.deleted
    assert "`13/11 …`" in world.board.text


@pytest.mark.parametrize("kill", [False, True])
async def test_each_games_final_board_stays(world, kill):
    challenge = await world.under_way(length=7)
    first = world.board
    if kill:
        world.fake.fail("PATCH", "/channels/", status=503, times=None)
        world.fake.expire_tokens()
    await world.command(world.bob, "resign", level="backgammon")
    if kill:
        await world.restart(down_for=30)
        world.fake.clear_faults()
        world.time.advance(30)
    await world.eventually(lambda: not first.buttons)
    # After the restart the board is also posted afresh, and its predecessor goes a moment later.
    await world.eventually(lambda: world.channel.messages == [challenge, first, world.board])
    assert "### Game 1\n**Bob** resigned a backgammon" in first.text
    assert "2 on 7" in first.attachments[0].description
    assert "Alice wins 3 points" in first.attachments[0].description
    assert "**Game 2**" in world.board.text


async def test_a_spent_claim_goes_with_its_board(world):
    challenge = await world.under_way()
    world.time.advance(days=3)
    await notice(world, "out of time")
    await world.command(world.alice, "move", play="13/10")
    assert world.channel.messages == [challenge, world.board]
    assert "Claim" not in [button.label for button in world.board.buttons]


async def test_a_copy_that_a_kill_left_behind_is_deleted_when_it_is_tapped(world):
    await world.under_way()
    copy = world.board
    async with world.db.transaction() as db:
        await db.run("UPDATE matches SET message_id = NULL")
    await world.command(world.alice, "move", play="13/10")
    assert "moved on" in (await world.click(world.alice, copy, "13")).message.text
    assert (copy.deleted, world.board.deleted) == (True, False)


async def test_the_waiting_players_board_keeps_the_draft_and_the_movers_clears_it(world):
    await world.under_way()
    await world.click(world.alice, world.board, "13")
    assert "`13/11 …`" in (await world.command(world.bob, "board")).message.text
    assert "13/11" not in (await world.command(world.alice, "board")).message.text


async def test_without_embed_links_the_panel_becomes_text(world):
    world.channel.permissions &= ~permissions.EMBED_LINKS
    world.use_dice(scripted(61))
    await world.begin()
    await world.command(world.bob, "resign", level="backgammon")
    assert all(not message.embeds for message in world.channel.ever)
    assert "**Alice** wins" in world.board.content
