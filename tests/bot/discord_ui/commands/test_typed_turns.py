"""Games by slash command, from challenge to leaderboard."""

import pytest

from bot.app.matches import loading
from bot.rules import Roll
from bot.rules.events import replay
from bot.rules.match import Match, Seat
from tests.games import board


async def test_a_whole_game_across_a_restart_reaches_the_leaderboard(world):
    await world.begin()
    for _ in range(10):
        await world.type_turn()
    position = await world.refused(world.alice, "position")
    await world.restart()
    assert await world.refused(world.alice, "position") == position
    await world.type_to_the_end()

    table = await world.table()
    assert replay(Match(0, False), await loading.events_of(world.db.reader, table)) == table.match
    assert world.pictures == [world.board]
    assert "1510 (+10)" in world.board.text
    winner, points = table.sides[table.match.winner], max(table.match.score)
    rows = (await world.command(world.carol, "leaderboard")).message.text.splitlines()
    assert rows[1] == f"`1.` **{winner.name}** 1510?"
    assert rows[2].startswith(f"-# 1 won, 0 lost · {points} point")
    assert rows[3].endswith("1490?") and "0 won, 1 lost · 0 points" in rows[4]
    assert world.fake.command_puts == 1


async def test_a_game_with_the_cube_counts_for_points_but_not_rating(world):
    await world.begin(61, 31, 42, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    assert "not rolled yet" in await world.refused(world.bob, "move", play="8/5 6/5")
    world.look_away()
    await world.command(world.bob, "double")
    assert world.board.pinged == {world.alice.id}
    await world.restart()
    await world.command(world.alice, "take")
    assert "owns the cube" in await world.refused(world.bob, "double")
    await world.command(world.bob, "move", play="8/5 6/5")
    await world.command(world.alice, "double")
    await world.command(world.bob, "pass")
    assert "**Alice** wins 2 points" in world.board.text
    ranking = (await world.command(world.alice, "leaderboard")).message.text
    assert "**Alice** 1500?\n-# 1 won, 0 lost · 2 points · 0 opponents" in ranking
    assert "← you" not in ranking


async def test_the_reply_to_a_move_is_the_new_board_and_the_old_one_is_deleted(world):
    await world.begin(61, 31)
    first = world.board
    world.look_away()
    reply = await world.command(world.alice, "move", play="13 to 7, 8 to 7")
    assert reply.message is world.board
    assert world.board.pinged == {world.bob.id}
    assert world.board.attachments[0].data.startswith(b"\x89PNG")
    assert first.deleted


async def test_board_posts_again_and_pings_nobody(world):
    await world.begin(61)
    reply = await world.command(world.bob, "board")
    assert world.pictures == [reply.message]
    assert reply.message.pinged == set()


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("13/7 13/12", "Point 12 is blocked"),
        ("13/7", "still have a 1 to play"),
        ("12/18 17/18", "Did you mean `13/7 8/7`?"),
        ("@everyone **hi**", "with 6-1, one legal play is"),
        ("1" * 201, "200 characters"),
    ],
)
async def test_a_refusal_is_private_and_names_the_cause(world, play, words):
    await world.begin(61)
    assert words in await world.refused(world.alice, "move", play=play)
    assert (await world.table()).seq == 1


async def test_commands_out_of_turn_or_with_no_game(world):
    for name in ("roll", "double", "take", "pass", "resign", "board", "position"):
        assert "no game under way" in await world.refused(world.alice, name)
    await world.begin(61)
    assert "**Alice** is to play" in await world.refused(world.bob, "move", play="13/7 8/7")
    assert "no doubling cube" in await world.refused(world.alice, "double")
    assert "/move 13/7 8/7" in await world.refused(world.carol, "help")


async def test_a_lost_turn_is_told(world):
    await world.begin(61, 66, 21)
    closed = dict.fromkeys(range(1, 7), 2)
    await world.arrange(position=board({13: 3, **closed}, {18: 1, 6: 14}), roll=Roll(6, 1))
    await world.command(world.alice, "move", play="13/7 13/12")
    assert "6-6: no move\n-# The way in from the bar is blocked" in world.board.text
    assert "**Alice** 2-1: `…`" in world.board.text


async def test_a_resignation_is_answered_by_button_even_after_a_restart(world):
    await world.begin(61)
    await world.command(world.alice, "resign")
    mine = await world.click(world.alice, world.board, "Accept")
    assert "Wait for **Bob**" in mine.message.text
    await world.click(world.bob, world.board, "Decline")
    assert "higher" in await world.refused(world.alice, "resign")
    await world.command(world.alice, "resign", level="gammon")
    await world.restart()
    await world.click(world.bob, world.board, "Accept")
    assert (await world.table()).match.score == (0, 2)
    assert world.pictures == [world.board]


async def test_two_pairs_share_a_channel(world):
    await world.begin(61)
    await world.begin(61, players=(world.carol, world.admin))
    await world.command(world.alice, "move", play="13/7 8/7")
    assert len(world.pictures) == 2
    assert (await world.table()).match.turn is Seat.CHALLENGER


async def test_position_gives_the_gnu_backgammon_id(world):
    await world.begin(16)
    assert "4HPwATDgc/ABMA:cAkHAAAAAAAE" in await world.refused(world.alice, "position")


async def test_names_stay_text(world):
    eve = world.guild.member(f"@everyone <@{world.carol.id}> *_")
    world.members.append(eve)
    challenge = await world.begin(61, players=(eve, world.bob))
    assert challenge.pinged == {world.bob.id}
    assert "@everyone" not in challenge.text
    assert f"<@{world.carol.id}>" not in challenge.text
    assert r"\*\_" in challenge.text


async def test_the_leaderboard_is_paged_and_shows_your_own_row(world):
    for number in range(11):
        await world.quick_win(world.guild.member(f"Winner {number}"), world.alice)
    first = (await world.command(world.alice, "leaderboard")).message
    assert "`12.` **Alice**" in first.text
    assert "Winner 10" not in first.text
    second = (await world.click(world.bob, first, "Next")).message
    assert second.ephemeral
    assert "Winner 10" in second.text
    assert second.button("Next").disabled
