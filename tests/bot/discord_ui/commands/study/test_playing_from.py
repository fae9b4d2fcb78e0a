"""Games from a position: starting one, and keeping it from giving a live position away."""

import pytest

from bot.app.core import codec
from bot.engine.opponent import Strength
from bot.records.ids.pasted_ids import read_id
from bot.rules.match import Phase, Seat
from bot.rules.plays import legal_plays
from data.play import matches
from tests.games import scripted
from tests.marks import needs_engine

pytestmark = needs_engine

BOARD = "XGID=-a-B--E-B--AcC--ac-e--b-B-"
TO_PLAY = f"{BOARD}:0:0:1:52:0:0:0:0:10"
# Two checkers stand elsewhere, which only the wide check notices.
DISGUISED = "XGID=-a-B-BC-B--AcC--ac-e--b-B-:0:0:1:52:0:0:0:0:10"
HELD_BACK = "You can play from it once"


async def diagram(world, text=TO_PLAY):
    return (await world.command(world.alice, "diagram", id=text)).message


async def rated_game_at(world, position):
    """Alice plays Bob for a rating in another channel, and their game stands at the position."""
    here, world.channel = world.channel, world.guild.channel()
    await world.under_way()
    await world.arrange(position=position, turns_played=12, roll=read_id(TO_PLAY).roll)
    rated, world.channel = await world.table(), here
    return rated


async def move_on(world, rated):
    async with world.db.transaction() as db:
        await matches.update(db, rated.id, state=codec.write(read_id("4HPwATDgc/ABMA")))


async def test_the_challenge_shows_the_position_and_a_rematch_changes_sides(world):
    card = (await world.command(world.alice, "challenge", position=TO_PLAY)).message
    assert "with Alice as White. White to play" in card.text.replace("*", "")
    assert card.attachments
    await world.click(world.bob, card, "Accept")
    table = await world.table()
    assert not table.terms.rated and table.actor.name == "Alice"
    await world.command(world.alice, "resign", level="backgammon")
    result = world.board
    await world.click(world.alice, result, "Rematch")
    await world.click(world.bob, result, "Rematch")
    again = await world.table()
    assert again.id != table.id and again.actor.name == "Bob"
    assert again.match.position == table.match.position


async def test_a_public_diagram_starts_at_once_at_the_last_level_played(world):
    await world.command(world.alice, "practice", level="advanced")
    first, shown = await world.table(), await diagram(world)
    await world.click(world.alice, shown, "Play from here")
    table = await world.table()
    assert table.sides[1].strength is Strength.ADVANCED
    assert table.match.position == read_id(TO_PLAY).position
    assert table.place.channel_id != first.place.channel_id
    assert shown.edits == 0


async def test_whoever_plays_from_a_double_answers_it(world):
    shown = await diagram(world, f"{BOARD}:0:0:1:D:0:0:0:0:10")
    await world.click(world.alice, shown, "Play from here")
    match = (await world.table()).match
    assert (match.phase, match.actor) == (Phase.DOUBLED, Seat.CHALLENGER)


async def test_a_private_position_is_shown_only_after_asking(world):
    await world.quick_win(world.alice, world.bob)
    replay, last = (await world.command(world.alice, "replay")).message, world.board
    question = (await world.click(world.alice, replay, "Play from here")).message
    assert question.ephemeral and "will see the game" in question.text and world.board is last
    await world.click(world.alice, question, "Expert")
    assert (await world.table()).sides[1].strength is Strength.EXPERT
    assert world.board is not last


async def test_without_threads_a_practice_game_makes_way_only_after_asking(world):
    world.enter_chat()
    await world.command(world.alice, "practice")
    first = await world.table()
    question = (await world.click(world.alice, await diagram(world), "Play from here")).message
    assert "cancels the practice game" in question.text
    assert not (await world.table()).match.over
    await world.click(world.alice, question, "Beginner")
    assert (await world.table()).terms.position
    world.match_id = first.id
    assert (await world.table()).match.cancelled


async def test_a_position_that_plays_itself_out_ends_at_once(world):
    last_checker = "XGID=-A------------------bbb---:0:0:1:21:0:0:0:0:10"
    await world.command(world.alice, "practice", position=last_checker)
    assert (await world.table()).match.winner is Seat.CHALLENGER
    assert "Rematch" in [button.label for button in world.board.buttons]


@pytest.mark.parametrize("command", ["practice", "challenge"])
async def test_a_held_back_position_cannot_be_started_from(world, command):
    await rated_game_at(world, read_id(TO_PLAY).position)
    told = await world.refused(world.alice, command, position=DISGUISED)
    assert HELD_BACK in told and "Bob" not in told


async def test_nor_can_it_be_accepted(world):
    card = (await world.command(world.carol, "challenge", position=DISGUISED)).message
    await rated_game_at(world, read_id(TO_PLAY).position)
    assert HELD_BACK in (await world.click(world.alice, card, "Accept")).message.text


async def test_hints_and_the_computer_wait_while_the_game_is_near_a_live_one(world):
    await world.command(world.alice, "practice", position=DISGUISED, cube=False)
    practice = await world.table()
    rated = await rated_game_at(world, read_id(TO_PLAY).position)
    world.match_id = practice.id
    assert "very like it" in await world.refused(world.alice, "hint")
    world.use_dice(lambda _: scripted(31)(0))
    await world.command(world.alice, "move", play="13/8 13/11")
    await world.settled(seconds=15)
    assert (await world.table()).computer_to_act and "could give away" in world.board.text
    await move_on(world, rated)
    await world.settled(seconds=15)
    assert not (await world.table()).computer_to_act


async def test_the_review_waits_whole_and_gives_no_drills(world):
    await world.begin(position=DISGUISED, cube=False)
    for _ in range(2):
        table = await world.table()
        play = legal_plays(table.match.position, table.match.roll)[-1]
        await world.command(world.member(table.actor), "move", play=str(play))
    await world.command(world.alice, "resign", level="backgammon")
    error = (await world.command(world.alice, "review")).messages[-1]
    assert "Play from here" in [button.label for button in error.buttons]
    await world.command(world.alice, "drill")
    assert await world.db.reader.value("SELECT count(*) FROM drills") == 0

    await rated_game_at(world, read_id(TO_PLAY).position)
    assert "very like it" in await world.refused(world.alice, "review", match=str(table.id))
    assert "very like it" in (await world.click(world.alice, error, "Summary")).message.text
    replay = (await world.command(world.alice, "replay", match=str(table.id))).message
    assert "Summary" not in [button.label for button in replay.buttons]
