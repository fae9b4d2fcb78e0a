"""Nobody wins by a trick."""

import pytest

from tests.bot.discord_ui.commands.test_admin import ratings
from tests.bot.discord_ui.gateway.test_clocks import notice
from tests.games import scripted
from tests.marks import needs_engine


async def forget(world, member):
    question = (await world.command(member, "forget")).message
    await world.click(member, question, question.buttons[0])


@pytest.mark.parametrize("plays", [0, 1])
@pytest.mark.parametrize("how", ["resign", "forget", "admin"])
async def test_no_result_counts_unless_both_made_a_play(world, how, plays):
    await world.begin(61, length=1)
    if plays:
        await world.command(world.alice, "move", play="13/7 8/7")
    if how == "resign":
        await world.command(world.bob, "resign")
    elif how == "forget":
        await forget(world, world.bob)
    else:
        await world.command(world.admin, "admin end", match="1", winner=world.alice)
    await notice(world, "before you had both made a play")
    assert await ratings(world) == {}


async def test_someone_just_forgotten_plays_unrated_for_a_day(world):
    await world.quick_win(world.alice, world.bob)
    waiting = (await world.command(world.alice, "challenge")).message
    await forget(world, world.bob)
    await world.click(world.bob, waiting, "Accept")
    assert "unrated" in waiting.text
    await world.restart()
    assert not (await world.table()).terms.rated
    await world.command(world.bob, "resign", level="backgammon")

    await forget(world, world.bob)
    await world.quick_win(world.bob, world.alice)
    assert await ratings(world) == {"Alice": 1510}
    world.time.advance(days=1)
    await world.quick_win(world.carol, world.bob)
    assert (await ratings(world))["Bob"] == 1490


async def sit_out(world):
    await world.begin(16, clock="live")
    world.time.advance(150)
    await notice(world, "cancelled")
    await world.ticked()


async def resign_at_once(world):
    await world.begin(16)
    await world.command(world.bob, "resign", level="backgammon")


@pytest.mark.parametrize("again", [sit_out, resign_at_once])
async def test_a_second_walkout_in_thirty_days_bars_rated_play_for_a_day(world, again):
    await sit_out(world)
    assert "**Bob** left before the game could count" in world.board.text
    world.time.advance(days=30)
    await sit_out(world)
    world.time.advance(days=29)
    await again(world)

    barred = f"may play rated again <t:{int(world.time()) + 86400}:R>"
    assert barred in await world.refused(world.bob, "challenge")
    assert barred in await world.refused(world.alice, "challenge", opponent=world.bob)
    waiting = (await world.command(world.carol, "challenge")).message
    assert barred in (await world.click(world.bob, waiting, "Accept")).message.text
    await world.quick_win(world.alice, world.bob, rated=False)
    world.time.advance(days=1)
    await world.quick_win(world.alice, world.bob)
    assert await ratings(world) == {"Alice": 1510, "Bob": 1490}


async def test_the_opener_cannot_keep_leaving_when_the_reply_is_a_good_roll(world):
    for _ in range(2):
        await world.begin(21, 66)
        await world.command(world.alice, "move", play="13/10")
        question = (await world.command(world.alice, "resign", level="match")).message
        await world.click(world.alice, question, "Resign the whole match")
    assert "may play rated again" in await world.refused(world.alice, "challenge")


async def test_nobody_is_barred_for_a_live_challenge_accepted_long_after_they_left(world):
    world.use_dice(scripted(61))
    for _ in range(2):
        challenge = (await world.command(world.alice, "challenge", clock="live")).message
        world.time.advance(20 * 3600)
        await world.click(world.bob, challenge, "Accept")
        await world.settled()
        await world.settled(300)
        assert "no cost" in world.channel.messages[-1].text
    assert not (await world.command(world.alice, "challenge")).message.ephemeral


async def test_a_resignation_sent_three_times_resigns_one_game(world):
    await world.under_way(length=25)
    replies = [
        await world.bob.command(world.channel, "resign", level="backgammon", wait=False)
        for _ in range(3)
    ]
    for reply in replies:
        await world.done(reply.answered())
    assert (await world.table()).match.score == (3, 0)


async def test_a_copy_that_arrives_after_the_new_board_changes_nothing(world):
    await world.under_way(length=25)
    with world.fake.holding_back() as held:
        await world.bob.command(world.channel, "resign", level="backgammon", wait=False)
    await world.command(world.bob, "resign", level="backgammon")
    held[0].deliver()
    assert "just moved on" in (await world.done(held[0].shown())).text
    assert (await world.table()).match.score == (3, 0)


@needs_engine
@pytest.mark.parametrize("help_taken", [None, "hint", "analysis"])
async def test_average_pr_counts_only_unassisted_play(world, help_taken):
    await world.under_way(rated=False)
    if help_taken == "hint":
        await world.command(world.alice, "hint")
    elif help_taken:
        ids = await world.refused(world.alice, "position")
        diagram = (await world.command(world.alice, "diagram", id=ids)).message
        await world.click(world.alice, diagram, "Analyse")
    await world.command(world.alice, "resign", level="backgammon")
    await world.command(world.alice, "review")
    for member, counts in ((world.alice, not help_taken), (world.bob, True)):
        assert ("Average PR" in (await world.command(member, "profile")).message.text) == counts
