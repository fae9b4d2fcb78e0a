import asyncio
import csv
import io

import pytest

from bot.records.reading import read_record
from tests.fake_discord.permissions import ATTACH_FILES, EMBED_LINKS
from tests.games import board, scripted


@pytest.fixture
async def four(world):
    """Alice is in the box, and has 6-1 to play. Bob is the captain, then Carol and Dana."""
    world.use_dice(scripted(61, 31))
    lobby = (await world.command(world.alice, "chouette")).message
    for member in world.members[1:]:
        await world.click(member, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    await world.settled()
    return world.members


async def tap(world, member, *buttons):
    """The first on the board, and each further one on the private message that it opened."""
    message = world.board
    for button in buttons:
        reply = await world.click(member, message, button)
        message = message if message.ephemeral else reply.message
    await world.settled()
    return message


async def to_the_boxs_cube_decision(world):
    await world.command(world.alice, "move", play="13/7 8/7")
    await tap(world, world.bob, "Roll")
    await world.command(world.bob, "move", play="8/5 6/5")


async def sheet(world):
    data = (await tap(world, world.alice, "Score sheet")).attachments[0].data
    return [",".join(row) for row in csv.reader(io.StringIO(data.decode("utf-8-sig")))]


async def test_a_beaver_is_refused_and_not_taken_for_a_roll(world, four):
    await to_the_boxs_cube_decision(world)
    assert "only in a `standard` session" in await world.refused(world.alice, "beaver")


async def test_the_box_doubles_some_and_silence_passes(world, four):
    alice, bob, carol, _ = four
    await to_the_boxs_cube_decision(world)
    await tap(world, alice, "Double", "Bob ×2", "Double")
    assert "**Carol** and **Dana**" in (await tap(world, bob, "Take")).text
    await tap(world, carol, "Take")
    await world.settled(60)
    alt = world.board.attachments[0].description
    assert "Carol (follows): cube at 2" in alt and "Dana (out): settled at −1" in alt

    await tap(world, alice, "More", "Resign", "Resign a single game")
    await tap(world, carol, "Accept")
    assert await sheet(world) == [
        "game,player,role,cube,points",
        "1,Alice,box,,-2",
        "1,Bob,captain,1,1",
        "1,Carol,crew,2,2",
        "1,Dana,crew,1,-1",
    ]
    assert "+2** points in 1" in (await world.command(carol, "profile")).message.text


async def test_followers_and_own_cubes_and_answers_one_by_one(world, four):
    alice, bob, carol, dana = four
    assert "**Bob**" in await world.refused(carol, "double")
    await tap(world, dana, "More", "Keep my own cube")
    await world.command(alice, "move", play="13/7 8/7")
    await tap(world, bob, "Double", "Double")
    assert not world.board.menus
    await world.settled(5)
    await world.done(alice.choose(world.board, "Pass Bob, and lose 1"))
    await world.restart()
    assert "**Carol** is now the captain" in world.board.text
    await tap(world, alice, "Take")
    assert "**Carol**" in (await tap(world, dana, "8")).text

    await world.command(dana, "move", play="8/5 6/5")
    await world.settled(2)
    await tap(world, carol, "More", "💡")
    assert (await world.table()).match.turns_played == 2


async def test_time_outs_the_next_game_and_the_end(world, four):
    alice, bob, carol, dana = four
    world.use_dice(None)
    await world.command(alice, "move", play="13/7 8/7")
    await world.settled(150)
    assert "**Bob** ran out of time" in world.board.text
    await world.settled(149)
    for member in (carol, dana):
        await world.command(member, "resign")
    first = world.board
    assert "Next: **Alice** in the box, **Carol** as captain" in first.text
    assert "**Alice** and **Carol**" in (await tap(world, bob, "Next game")).text
    await tap(world, bob, "Leave")
    for member in (alice, carol):
        await tap(world, member, "Next game")
    assert [button.label for button in first.buttons] == ["Score sheet", "Review", "Replay"]

    await world.command(alice, "resign")
    assert read_record(world.board.attachments[-1].data).commitment in first.text
    for member in (carol, dana):
        await tap(world, member, "End")
    assert "after 2 games" in world.board.text and "🥇`+1` Alice" in world.board.text
    assert len(world.channel.messages) == 3


async def test_only_someone_away_who_must_act_is_pinged(world, four):
    alice, bob, carol, _ = four
    await to_the_boxs_cube_decision(world)
    await tap(world, carol, "More", "Keep my own cube")
    await tap(world, alice, "Double", "Double")
    assert world.pings == [bob.id]
    await world.settled(1)
    await tap(world, bob, "Take")
    await world.settled(19)
    assert world.pings == [bob.id, carol.id]


async def test_a_forgotten_box_loses_every_stake_and_an_idle_chouette_ends(world, four):
    question = (await world.command(world.alice, "forget")).message
    await world.click(world.alice, question, question.buttons[0])
    await world.settled(3)
    assert "`−3` Former player" in world.board.text
    await world.settled(1800)
    assert "after 1 game" in world.board.text


async def test_a_summary_that_meets_server_errors_is_shown_once(world, four):
    await world.command(world.alice, "resign", level="backgammon")
    await world.settled(400)
    assert "Next game" in world.board.text
    world.fake.expire_tokens()
    fault = world.fake.fail("*", "/channels/", status=503, times=2, after=True)
    for seconds in (1800, 30, 30):
        await world.settled(seconds)
    assert fault.hits
    assert sum("has ended" in message.text for message in world.channel.messages) == 1


async def test_answers_on_their_way_outlive_the_captains(world, four):
    alice, bob, carol, dana = four
    await to_the_boxs_cube_decision(world)
    await world.command(alice, "double")
    await tap(world, bob, "Take")
    await tap(world, alice, "More", "Resign", "Resign a single game")
    offer = world.board
    await asyncio.gather(*(member.click(offer, "Accept") for member in (bob, carol, dana)))
    await world.drained()
    await world.settled(2)
    assert "**Alice** resigned to **Bob**, **Carol** and **Dana**." in world.board.text


async def test_a_new_captain_means_no_second_ping_and_no_more_time_for_the_crew(world, four):
    alice, bob, carol, dana = four
    await to_the_boxs_cube_decision(world)
    for member in (carol, dana):
        await tap(world, member, "More", "Keep my own cube")
    world.look_away()
    await world.command(alice, "double")
    await world.settled(50)
    pings = world.pings
    await tap(world, bob, "Pass", "Pass")
    await world.settled(10)
    assert "**Dana** did not answer in time" in world.board.text and world.pings == pings
    await world.settled(139)
    assert "ran out of time" not in world.board.text
    await world.settled(1)
    assert "**Carol** ran out of time" in world.board.text


@pytest.mark.parametrize("kind", ["chouette", "team"])
async def test_commands_point_at_the_lobby_and_board_restores_it(world, kind):
    lobby = (await world.command(world.alice, kind)).message
    assert str(lobby.id) in await world.refused(world.alice, "move", play="8/5")
    lobby.delete()
    told = (await world.command(world.bob, "board")).message.text
    assert str(world.board.id) in told and world.board.button("Start")


async def test_a_latecomer_joins_by_the_command(world, four):
    eve = world.guild.member("Eve")
    await world.click(eve, (await world.command(eve, "chouette")).message, "Join")
    await world.command(world.alice, "resign")
    assert "then Dana, Alice, Eve." in world.board.text
    assert "between games" in await world.refused(world.bob, "roll")


async def test_games_watch_and_replay_find_the_chouette(world, four):
    alice, _, carol, dana = four
    assert "Chouette · **It is waiting for you**" in await world.refused(alice, "games")
    assert "Chouette · Waiting for the others" in await world.refused(carol, "games")
    watched = (await world.command(dana, "watch", player=carol)).message
    assert "Carol (follows): cube at 1" in watched.attachments[0].description
    await to_the_boxs_cube_decision(world)
    await world.command(alice, "resign")
    assert "The team" in repr((await world.command(carol, "replay")).message.payload())
    await world.settled(1)
    await world.quick_win(carol, dana)
    assert "The team" not in repr((await world.command(carol, "replay")).message.payload())


async def test_a_manager_names_any_player_or_closes_the_table(world, four):
    _, bob, carol, admin = four
    await world.command(admin, "admin end", match="1", winner=carol)
    await world.settled(2)
    assert "open stakes to **The team**" in world.board.text and "`−3` Alice" in world.board.text
    for member in (bob, carol):
        await tap(world, member, "Next game")
    await world.command(admin, "admin end", match="2")
    await world.settled(2)
    assert "has ended" in world.board.text and "cancelled this game" in world.board.text


async def test_a_gammon_with_no_cube_turned_is_explained(world, four):
    await world.arrange(position=board({1: 1}, {6: 15}))
    await world.command(world.alice, "move", play="1/off")
    assert "**Alice** bore off first, and wins a gammon" in world.board.text
    assert "never turned" in world.board.text and "`+3` Alice" in world.board.text


@pytest.mark.parametrize(("language", "letter"), [("en", "w"), ("es", "_"), ("gl", "🦉")])
async def test_eight_long_names_fit_with_no_picture_and_no_embed(world, language, letter):
    await world.command(world.admin, "admin language", language=language)
    world.channel.permissions &= ~(ATTACH_FILES | EMBED_LINKS)
    box, captain, *crew = (world.guild.member(first + letter * 31) for first in "ABCDEFGH")
    world.use_dice(scripted(61, 31))
    lobby = (await world.command(box, "chouette")).message
    for member in (captain, *crew):
        await world.click(member, lobby, lobby.buttons[0])
    await world.click(box, lobby, lobby.buttons[1])
    await world.command(box, "move", play="13/7 8/7")
    await world.command(captain, "double")
    await world.command(box, "take")
    assert letter != "w" or "```" in world.board.text
    for member, play in zip(crew, ["8/5 6/5", "24/20", "13/9"] * 2, strict=True):
        await world.command(member, "move", play=play)
    await world.command(captain, "move", play="8/5 6/5")
    world.look_away()
    await world.command(box, "resign")
    await world.command(box, "resign", level="backgammon")
    assert "`−42` A" in world.board.text and world.fake.violations == []


async def test_downtime_is_given_back_to_crew_who_must_answer(world, four):
    alice, _, carol, _ = four
    await to_the_boxs_cube_decision(world)
    await tap(world, alice, "Double", "Bob ×2", "Double")
    await world.settled(4)
    await world.restart(down_for=600)
    await world.settled(4)
    await tap(world, carol, "Take")
    assert "**Carol** took" in world.board.text and "in time" not in world.board.text
