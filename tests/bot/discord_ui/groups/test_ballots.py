"""A team's private ballot, and More at its table."""

from bot.app.core.crowds import one_at_a_time
from bot.app.matches import lifecycle
from bot.discord_ui.interactions import intake
from bot.rules.events import Ending
from tests.bot.discord_ui.groups.test_teams import start, turns_played, vote
from tests.marks import needs_engine


def layout(message):
    return message.text.count("\n"), [[button.label for button in row] for row in message.rows]


async def ballot(world, member, button="Vote"):
    return (await world.click(member, world.board, button)).message


async def test_the_ballot_and_the_board_hold_still_through_a_vote(world):
    await start(world, world.bob, world.carol)
    paper = await ballot(world, world.alice)
    own, shared = layout(paper), layout(world.board)
    assert own[1][-1] == ["Swap", "Undo", "Done", "More"] and not paper.embeds
    for key in ("Swap", "13", "Undo", "8", "13"):
        await world.tap(world.alice, paper, key)
        assert layout(paper) == own
    await world.tap(world.alice, paper, "Done Vote")
    await world.settled(2)
    assert "Your vote: `13/7 8/7`" in paper.text and layout(paper) == own
    assert "Alice" in world.board.text and layout(world.board) == shared


@needs_engine
async def test_a_ballot_that_closes_the_vote_moves_on_to_the_next_decision(world):
    await start(world, versus=False, level="beginner")
    paper = await ballot(world, world.alice)
    await world.tap(world.alice, paper, "13 8 Done")
    assert "next decision" in paper.text and paper.button("Done").disabled
    await world.settled()
    assert await turns_played(world) == 2 and "`13/7 8/7` ×1" in world.board.text


async def test_after_a_ballot_comes_another_game_that_waits(world):
    await start(world, world.bob)
    paper, here = await ballot(world, world.alice), world.channel
    world.channel = world.guild.channel()
    await world.begin(52, players=(world.alice, world.carol))
    world.channel = here
    await world.tap(world.alice, paper, "13 8 Done")
    assert "Your vote is in" in paper.text and "Carol" in paper.text and "5-2" in paper.text


async def test_in_quick_mode_the_key_that_leaves_no_choice_casts_the_ballot(world):
    await world.command(world.alice, "settings", quick=True)
    await start(world, world.bob)
    paper = await ballot(world, world.alice)
    await world.tap(world.alice, paper, "13 8")
    assert "Your vote: `13/7 8/7`" in paper.text and await turns_played(world) == 1


async def test_the_cube_is_never_where_done_was(world):
    await start(world, world.bob, length=5)
    await vote(world, world.alice, play="13/7 8/7")
    paper = await ballot(world, world.bob)
    assert layout(paper)[1] == [["Double", "or", "Roll", "More"]]
    await world.tap(world.bob, paper, "Double")
    await world.settled()
    assert layout(await ballot(world, world.alice))[1] == [["Take", "Pass", "×2", "More"]]


async def test_more_lets_a_voter_vote_or_resign_and_an_onlooker_choose_a_side(world):
    await start(world, world.bob)
    watching = await ballot(world, world.carol, "More")
    assert layout(watching)[1] == [["Refresh", "Moves", "Join ⚪", "Join ⚫"]]
    await world.tap(world.alice, await ballot(world, world.alice, "More"), "13 8 Done")
    await world.settled()
    assert "`13/7 8/7` ×1" in world.board.text
    paper = await ballot(world, world.bob)
    for button in ("More", "Resign", "Resign a single game"):
        await world.click(world.bob, paper, button)
    await world.tap(world.alice, await ballot(world, world.alice), "Accept")
    await world.settled()
    assert (await world.table()).match.winner == 0


async def test_a_ballot_that_waited_while_the_game_ended_has_no_pad(world, monkeypatch):
    await start(world, world.bob)
    monkeypatch.setattr(intake, "DEFER_AFTER", 0)
    table = await world.table()
    async with one_at_a_time(world.channel.id):
        reply = await world.alice.click(world.board, "Vote", wait=False)
        await world.eventually(lambda: reply.message or reply.latency)
        async with world.db.transaction() as db:
            await lifecycle.forfeit(world.services, db, table, table.match.actor, Ending.CONCEDED)
    await world.drained()
    assert reply.message.ephemeral and reply.message.buttons == []
