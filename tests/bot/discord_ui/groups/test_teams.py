import asyncio

from bot.app.core.crowds import one_at_a_time
from bot.rules import legal_plays
from tests.games import board, scripted
from tests.marks import needs_engine


async def start(world, *others, rolls=(61, 31), **options):
    """Alice opens it. Between two teams, the others join the sides in turn, Black first."""
    world.use_dice(scripted(*rolls))
    lobby = (await world.command(world.alice, "team", **{"versus": True} | options)).message
    for member in others:
        await world.click(member, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    await world.settled()
    return lobby


async def vote(world, member, name="move", **options):
    reply = await world.command(member, name, **options)
    await world.settled()
    # A slow answer comes after a deferral, which is deleted to keep the answer private.
    answer = next(message for message in reply.messages if not message.deleted)
    assert answer.ephemeral
    return answer.text


async def join(world, member, disc):
    more = await (await member.click(world.board, "More")).shown()
    return await world.click(member, more, f"Join {disc}")


def crowd(world, size):
    return [world.guild.member(f"Voter{number}") for number in range(size)]


async def turns_played(world):
    return (await world.table()).match.turns_played


@needs_engine
async def test_the_channel_plays_the_computer_to_the_end(world):
    lobby = await start(world, world.bob, versus=False, level="beginner")
    paper = (await world.click(world.alice, world.board, "Vote")).message
    await world.tap(world.alice, paper, "13 8 Done")
    assert "Your vote: `13/7 8/7`" in paper.text
    await world.settled(2)
    assert "Voted (1 of 2):** Alice" in world.board.text and "13/7" not in world.board.text
    await vote(world, world.bob, play="24/18 24/23")
    assert "`13/7 8/7` ×1" in world.board.text and await turns_played(world) == 2
    assert "no hints" in await vote(world, world.bob, "hint")
    assert "XGID" in await vote(world, world.bob, "position")

    await world.arrange(position=board({6: 2, 5: 2}, {6: 15}), by=world.alice)
    for member in (world.alice, world.bob):
        paper = (await world.click(member, world.board, "More")).message
        await world.click(member, paper, "Finish the race")
    await world.settled()
    await world.settled(2)
    assert "The channel" in world.board.text and (await world.table()).match.winner == 0
    assert "best play: **Alice**" in world.board.text
    assert [button.label for button in world.board.buttons] == ["Review", "Replay"]
    assert world.channel.messages == [lobby, world.board] and world.pings == []
    assert "SHA-256" in lobby.text and not lobby.buttons


async def test_two_teams_with_a_changed_vote_a_tie_and_a_restart(world):
    voters = crowd(world, 6)
    await start(world, *voters)
    white, black = [world.alice, *voters[1::2]], voters[::2]
    assert "not your turn" in (await vote(world, black[0], play="13/7 8/7")).lower()
    await vote(world, white[0], play="13/7 8/7")
    await vote(world, white[1], play="24/23 13/7")
    await vote(world, white[0], play="13/6")
    await world.settled(30)
    await world.restart(down_for=500)
    await world.settled(29)
    assert await turns_played(world) == 0
    await world.settled(1)
    assert "`24/23 13/7` ×1 · `13/6` ×1" in world.board.text

    await vote(world, black[0], play="8/5 6/5")
    await vote(world, black[1], play="6/5, 8/5")
    await world.settled(4)
    assert await turns_played(world) == 1
    await world.settled(1)
    assert "`8/5 6/5` ×2" in world.board.text


async def test_the_first_ballot_after_a_minute_decides_and_silence_forfeits(world):
    await start(world, world.bob, world.carol)
    await world.settled(600)
    await vote(world, world.alice, play="13/7 8/7")
    await vote(world, world.bob, play="8/5 6/5")
    await world.settled(1799)
    assert not (await world.table()).match.over
    await world.settled(1)
    assert (await world.table()).match.winner == 1 and "ran out of time" in world.board.text


async def test_someone_who_stops_voting_is_no_longer_waited_for(world):
    await start(world, world.bob, world.carol)
    waited = []
    for _ in range(10):
        match = (await world.table()).match
        play = str(legal_plays(match.position, match.roll)[0])
        await vote(world, world.bob if match.turn else world.alice, play=play)
        waited.append(await turns_played(world) == match.turns_played)
        await world.settled(60 * waited[-1])
    assert waited[::2] == [True, True, True, True, False] and not any(waited[1::2])


async def test_the_cube_and_resigning_are_voted_on(world):
    await start(world, world.bob, length=5)
    await vote(world, world.alice, play="13/7 8/7")
    await vote(world, world.bob, "double")
    await vote(world, world.alice, "take")
    await join(world, world.carol, "⚫")
    assert "no say" in await vote(world, world.carol, "resign")
    await vote(world, world.bob, "resign")
    await world.settled(5)
    paper = (await world.click(world.alice, world.board, "Vote")).message
    await world.click(world.alice, paper, "Accept")
    await world.settled()
    assert (await world.table()).match.score == (2, 0)


async def test_a_side_is_kept_and_a_deserted_game_ends(world):
    await start(world, world.bob)
    assert "already has one" in await vote(world, world.carol, "team", versus=True)
    await world.click(world.bob, world.board, "Leave")
    assert "first side" in (await join(world, world.bob, "⚪")).message.text
    await vote(world, world.alice, play="13/7 8/7")
    question = (await world.command(world.alice, "forget")).message
    await world.click(world.alice, question, question.buttons[0])
    await world.settled(2)
    assert (await world.table()).match.over
    assert not await world.db.reader.run("SELECT 1 FROM ballots")


async def test_an_idle_lobby_closes(world):
    lobby = (await world.command(world.alice, "team", versus=True)).message
    assert "at least one" in (await world.click(world.alice, lobby, "Start")).message.text
    await world.settled(3600)
    assert "closed" in lobby.text and not lobby.buttons


async def test_a_crowd_is_answered_with_few_edits(world):
    voters = crowd(world, 200)
    await start(world, world.bob)
    table = world.board
    await asyncio.gather(*(join(world, voter, "⚪") for voter in voters))
    await asyncio.gather(*(v.command(world.channel, "move", play="13/7 8/7") for v in voters))
    await world.drained()
    await world.settled(2)
    assert "Voted (200 of 201)" in table.text and table.edits <= 2
    await world.settled(5)
    assert "`13/7 8/7` ×200" in table.text


async def test_a_wish_to_resign_that_falls_short_does_not_hold_the_table_for_ever(world):
    await start(world, world.bob, world.carol)
    await vote(world, world.alice, "resign")
    await world.settled(1799)
    assert "Undecided" in world.board.text and "forfeits" in world.board.text
    await world.settled(1)
    assert "ran out of time" in world.board.text


async def test_repeating_a_ballot_keeps_its_place_in_a_tie(world):
    voters = crowd(world, 4)
    await start(world, *voters, pace="slow")
    for member, play in (world.alice, "13/6"), (voters[1], "13/7 8/7"), (world.alice, "13/7/6"):
        await vote(world, member, play=play)
    await world.settled(86399)
    assert await turns_played(world) == 0
    await world.settled(1)
    assert "`13/6` ×1 · `13/7 8/7` ×1" in world.board.text


async def test_a_pad_left_open_from_an_earlier_vote_turns_into_the_present_one(world):
    await start(world, world.bob, world.carol)
    papers = [(await world.click(world.carol, world.board, "Vote")).message for _ in range(2)]
    for paper in papers:
        await world.tap(world.carol, paper, "13 8")
    await vote(world, world.alice, play="13/6")
    await world.settled(60)
    await world.click(world.carol, papers[0], "Done")
    assert "did not count" in papers[0].text and "turn of" in papers[0].text
    await vote(world, world.bob, play="8/5 6/5")
    await world.click(world.carol, papers[1], "Undo")
    assert "did not count" in papers[1].text and "2-1: `…`" in papers[1].text
    assert await world.db.reader.value("SELECT count(*) FROM ballots") == 2


async def test_asking_for_another_game_brings_back_a_deleted_lobby_or_board(world):
    (await world.command(world.alice, "team", versus=True)).message.delete()
    told = await vote(world, world.bob, "team", versus=True)
    assert str(world.board.id) in told
    await world.click(world.bob, world.board, "Join")
    await world.click(world.bob, world.board, "Start")
    await world.settled(2)
    world.board.delete()
    told = await vote(world, world.carol, "team", versus=True)
    assert str(world.board.id) in told and world.board.button("Vote")


async def test_a_crowd_does_not_stand_ahead_of_another_game(world):
    voters, elsewhere = crowd(world, 60), world.guild.channel()
    await start(world, world.bob)
    async with world.db.transaction():
        joins = [await voter.click(world.board, "Join", wait=False) for voter in voters]
        await world.eventually(lambda: len(world.client.intake.running) >= len(voters))
        other = await world.carol.command(elsewhere, "challenge", wait=False)
    await other.shown()
    assert sum(join.message is not None for join in joins) < len(voters) / 2
    await world.drained()


async def test_a_majority_that_passes_to_another_choice_has_its_own_countdown(world):
    voters = crowd(world, 12)
    await start(world, *voters, pace="slow")
    white = [world.alice, *voters[1::2]]
    for member, play in zip(white, ["13/6"] * 4 + ["13/7 8/7"] * 2, strict=False):
        await vote(world, member, play=play)
    await world.settled(3000)
    # Both ballots are in before the vote is next looked at.
    async with one_at_a_time(world.channel.id):
        for member in white[:2]:
            await member.command(world.channel, "move", play="13/7 8/7", wait=False)
        await world.eventually(lambda: len(one_at_a_time(world.channel.id)._waiters or ()) == 2)
    await world.drained()
    await world.settled()
    await world.settled(3599)
    assert await turns_played(world) == 0
    await world.settled(1)
    assert "`13/7 8/7` ×4" in world.board.text


async def test_games_lists_team_games_and_a_manager_awards_one_by_naming_a_member(world):
    await start(world, world.bob)
    assert "Your vote is wanted" in await vote(world, world.alice, "games")
    assert "Waiting for the others" in await vote(world, world.bob, "games")
    await vote(world, world.admin, "admin end", match="1", winner=world.bob)
    assert "**Black team** wins" in world.board.text
    assert "no open game" in await vote(world, world.bob, "games")
    assert "no finished match" not in await vote(world, world.bob, "replay")


async def test_nobody_forfeits_while_the_board_cannot_be_shown(world):
    world.expects_retries = True
    await start(world, world.bob)
    await world.restart()
    allowed, world.channel.permissions = world.channel.permissions, 0
    await vote(world, world.alice, play="13/7 8/7")
    await world.settled(4000)
    assert not (await world.table()).match.over
    world.channel.permissions = allowed
    await world.command(world.bob, "board")
    await world.settled(1799)
    await vote(world, world.bob, play="8/5 6/5")
    assert await turns_played(world) == 2
