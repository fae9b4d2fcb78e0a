"""A session in chat: its games, the breaks between them, and each way in which it ends."""

import pytest

from bot.app.matches import clocks
from bot.presenter.matches import heights
from bot.presenter.wording.catalogue import LANGUAGES
from bot.rules.dice import Roll
from bot.rules.match import Cube, Phase, Seat, Session
from bot.rules.position import Position, side
from data.club import results

MINUTE, DAY = 60, 86400


def labels(message):
    return [button.label for button in message.buttons if not button.disabled]


async def under_way(world, session="standard", **options):
    """Each player has made a play, and Alice may roll or double."""
    await world.begin(61, 31, session=session, **options)
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.command(world.bob, "roll")
    await world.command(world.bob, "move", play="8/5 6/5")


async def between_games(world, **options):
    """Alice has won the first game, for one point."""
    await under_way(world, **options)
    await world.command(world.alice, "double")
    await world.command(world.bob, "pass")


async def next_game(world):
    for member in (world.alice, world.bob):
        await world.click(member, world.board, "Next game")


async def test_the_next_game_begins_once_both_have_asked_even_at_the_same_moment(world):
    await between_games(world)
    board = world.board
    assert "Waiting for **Alice** and **Bob** to press **Next game**" in board.text
    button = board.button("Next game")
    await world.click(world.bob, board, button)
    assert "Waiting for **Alice** to press" in board.text and "passed the double" in board.text
    assert "You have asked" in (await world.click(world.bob, board, "Next game")).message.text
    assert (await world.click(world.carol, board, "End")).message.ephemeral
    await world.click(world.alice, board, button)
    assert "The score: ⚪ **Alice** 1, ⚫ **Bob** 0" in board.text and not board.buttons
    assert "Game 2" in world.board.text and world.board is not board


async def test_either_ends_it_with_one_record_a_review_and_a_rematch(world):
    await between_games(world)
    await world.click(world.bob, world.board, "End")
    assert "**Alice** wins the session, 1–0" in world.board.text
    assert labels(world.board) == ["Rematch", "Review", "Replay"]
    files = [each.filename for message in world.channel.messages for each in message.attachments]
    assert sum(name.endswith(".mat") for name in files) == 1
    await world.click(world.bob, world.board, "Rematch")
    await world.click(world.alice, world.board, world.board.buttons[0])
    table = await world.table()
    assert table.match.session is Session.STANDARD and table.match.score == (0, 0)


async def test_a_tie_is_in_the_history_and_is_nobodys_loss(world):
    await between_games(world)
    await next_game(world)
    await world.command(world.alice, "resign")
    await world.click(world.alice, world.board, "End")
    assert "ends in a tie, 1–1" in world.board.text and "cancelled" not in world.board.text
    assert "tied 1–1 with **Bob**" in (await world.command(world.alice, "history")).message.text
    first, second = (await world.table()).sides
    assert await results.between(world.db.reader, first.id, second.id, "void") == (0, 0)


async def test_a_beaver_is_confirmed_and_told(world):
    await under_way(world)
    await world.command(world.alice, "double")
    question = (await world.click(world.bob, world.board, "Beaver")).message
    assert question.ephemeral and (await world.table()).match.phase is Phase.DOUBLED
    await world.click(world.bob, question, "Beaver to 4")
    assert (await world.table()).match.cube == Cube(4, Seat.OPPONENT)
    assert "beavers to 4" in world.board.text
    assert "⚫ beavers to 4" in (await world.behind_more(world.alice, "Moves")).text


async def test_a_plain_session_has_no_beaver(world):
    await under_way(world, "plain")
    await world.command(world.alice, "double")
    assert "Beaver" not in labels(world.board)
    assert "only in a `standard` session" in await world.refused(world.bob, "beaver")


async def test_a_gammon_that_jacoby_cancelled_is_told(world):
    await under_way(world)
    position = Position(side({6: 1, 5: 1}), side({13: 15}))
    await world.arrange(position=position, phase=Phase.MOVE, roll=Roll(6, 5))
    await world.command(world.alice, "move", play="6/off 5/off")
    assert "wins 1 point" in world.board.text and "Jacoby" in world.board.text
    assert "Jacoby" in (await world.behind_more(world.bob, "Moves")).text


@pytest.mark.parametrize(
    ("clock", "idle"), [("live", 30 * MINUTE), ("daily", DAY), ("relaxed", 3 * DAY)]
)
async def test_left_between_games_it_calls_once_and_then_ends_as_it_stands(world, clock, idle):
    await between_games(world, clock=clock)
    before = len(world.pings)
    await world.settled(idle - 1)
    assert labels(world.board) == ["Next game", "End", "More"]
    await world.settled(1)
    assert "**Alice** wins the session, 1–0" in world.board.text
    assert sorted(world.pings[before:]) == sorted([world.alice.id, world.bob.id])


async def test_the_bank_is_fresh_each_game_and_running_out_ends_the_session(world):
    await under_way(world, clock="live")
    world.time.advance(100)
    await world.command(world.alice, "double")
    await world.command(world.bob, "pass")
    await world.settled(10 * MINUTE)
    await next_game(world)
    table = await world.table()
    assert table.timer.clock.bank == (120, 120)
    assert clocks.deadline(table, world.time()) == world.time() + 150
    await world.settled(150)
    assert "ran out of time" in world.board.text
    assert sum((await world.table()).match.score) == 2 and (await world.table()).match.over


async def test_a_claim_wins_the_game_and_ends_the_session(world):
    await under_way(world, "plain")
    await world.settled(days=3)
    await world.click(world.bob, world.board, "Claim")
    assert "**Bob** wins the session, 3–0" in world.board.text


@pytest.mark.parametrize(("clock", "goes_on"), [("relaxed", True), ("live", False)])
async def test_a_holiday_keeps_only_a_slow_session_open(world, clock, goes_on):
    await between_games(world, clock=clock)
    await world.command(world.bob, "holiday", days=7)
    await world.settled(days=9)
    assert (await world.table()).is_between_games is goes_on
    await world.settled(days=1)
    assert (await world.table()).match.over


@pytest.mark.parametrize("reach", [under_way, between_games])
async def test_resigning_the_whole_of_it_costs_only_a_game_in_hand(world, reach):
    await reach(world)
    question = (await world.command(world.bob, "resign", level="match")).message
    assert "session" in question.text
    await world.click(world.bob, question, question.buttons[0])
    match = (await world.table()).match
    assert match.over and match.score == (1, 0)


async def test_between_games_it_awaits_both_and_refuses_play(world):
    await between_games(world)
    for member in (world.alice, world.bob):
        assert "Your turn" in (await world.command(member, "games")).message.text
        assert labels(await world.more(member)) == ["Refresh", "Moves", "Next game", "End"]
        for name in ("roll", "resign", "hint"):
            assert "That game is over" in await world.refused(member, name)


async def test_forgetting_between_games_ends_it_as_it_stands(world):
    await between_games(world)
    question = (await world.command(world.alice, "forget")).message
    await world.click(world.alice, question, question.buttons[0])
    await world.settled(5)
    assert "wins the session, 1–0" in world.board.text and "Alice" not in world.board.text


async def test_a_manager_can_cancel_it(world):
    await between_games(world)
    await world.command(world.admin, "admin end", match=str((await world.table()).id))
    await world.settled(5)
    assert "No result" in world.board.text


async def test_a_manager_cannot_award_a_game_between_games(world):
    await between_games(world)
    number = str((await world.table()).id)
    told = await world.refused(world.admin, "admin end", match=number, winner=world.bob)
    assert "no game to award" in told and (await world.table()).is_between_games


@pytest.mark.parametrize(
    ("cube", "answer", "may_redouble"),
    [(8, "beaver", True), (16, "beaver", False), (16, "take", True), (32, "take", False)],
)
async def test_nobody_is_promised_a_redouble_at_64(world, cube, answer, may_redouble):
    await under_way(world)
    await world.arrange(cube=Cube(cube, Seat.CHALLENGER))
    await world.command(world.alice, "double")
    await world.command(world.bob, answer)
    assert ("may double next" in world.board.text) == may_redouble


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("cube", [Cube(), Cube(2, Seat.OPPONENT)])
async def test_the_message_between_games_fits_a_phone(world, language, cube):
    await world.command(world.admin, "admin language", language=language)
    world.alice, world.bob = map(world.guild.member, ["Christopher L", "Christopher M"])
    world.members += [world.alice, world.bob]
    await under_way(world)
    position = Position(side({6: 1, 5: 1}), side({13: 15}))
    await world.arrange(position=position, phase=Phase.MOVE, roll=Roll(6, 5), cube=cube)
    await world.command(world.alice, "move", play="6/off 5/off")
    rows = [row["components"] for row in world.board.layout if row["type"] == 1]
    assert heights.height(world.board.text) <= heights.room_for_text(rows), world.board.text


async def test_the_computer_is_always_ready(world):
    world.use_dice(lambda drawn: Roll(6, 1))
    await world.command(world.alice, "practice", session="standard")
    await world.command(world.alice, "resign")
    assert "Waiting for **Alice** to press" in world.board.text
    await world.click(world.alice, world.board, "Next game")
    assert (await world.table()).match.game == 2


async def test_the_position_carries_the_score_and_the_rules(world):
    await between_games(world)
    ids = (await world.command(world.alice, "position")).message.text
    assert "4HPwATDgc/ABMA" in ids and ":0:1:3:0:10" in ids


async def test_it_is_played_in_a_direct_message_and_outlasts_a_restart(world):
    world.enter_chat(installers=[world.alice, world.bob])
    await between_games(world)
    await world.click(world.alice, world.board, "Next game")
    await world.restart()
    await world.click(world.bob, world.board, "Next game")
    assert "Game 2" in world.board.text


async def test_a_replay_promises_no_redouble_either(world):
    await world.begin(
        session="plain", position="XGID=-b----E-C---eE---c-e----B-:5:1:1:D:0:0:0:0:10"
    )
    await world.command(world.bob, "take")
    await world.command(world.bob, "resign", level="backgammon")
    await world.click(world.bob, world.board, "End")
    page = (await world.command(world.bob, "replay")).message
    page = (await world.click(world.bob, page, "Next")).message
    assert "worth 64 points" in page.text and "may double" not in page.text
