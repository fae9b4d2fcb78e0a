"""Nothing is lost, and nothing happens twice."""

import asyncio

import pytest

from bot.app.admin import membership
from bot.app.matches.delivery import receipts
from bot.discord_ui.interactions import intake
from data.errors import StorageError, Trouble
from tests.fake_discord import permissions
from tests.games import board


async def lose_the_reply_to_a_move(world, play="13/7 8/7"):
    world.look_away()
    fault = world.fake.fail("POST", "/callback", status=404, code=10062)
    await world.alice.command(world.channel, "move", play=play, wait=False)
    await world.done(world.eventually(lambda: fault.hits))


async def test_a_board_whose_send_failed_is_posted_after_a_restart(world):
    await world.begin(61)
    first = world.board
    await lose_the_reply_to_a_move(world)
    await world.restart(down_for=5)
    await world.eventually(lambda: first.deleted)
    assert world.board.pinged == {world.bob.id}
    assert world.pictures == [world.board]


async def test_a_refusing_channel_is_asked_once_and_then_waits_for_board(world):
    await world.begin(61)
    world.channel.permissions &= ~permissions.SEND_MESSAGES
    await lose_the_reply_to_a_move(world)
    world.time.advance(5)

    async def parked():
        return (await world.table()).delivery.parked

    await world.eventually(parked)
    world.time.advance(60)
    await world.ticked()
    assert sum(request.status == 403 for request in world.fake.requests) == 1
    await world.command(world.alice, "board")
    assert world.board.pinged == {world.bob.id}
    assert not await parked()


async def test_the_board_comes_by_itself_when_the_permission_is_back(world):
    await world.begin(61)
    world.channel.permissions &= ~permissions.SEND_MESSAGES
    await lose_the_reply_to_a_move(world)
    world.time.advance(5)
    await world.eventually(lambda: world.db.reader.value("SELECT parked FROM matches"))
    world.channel.permissions |= permissions.SEND_MESSAGES
    await world.eventually(lambda: world.board.pinged == {world.bob.id})
    world.expects_retries = True


@pytest.mark.parametrize("first_write_fails", [False, True])
async def test_a_permission_that_is_back_before_the_refusal_is_stored_counts(
    world, monkeypatch, first_write_fails
):
    await world.begin(61)
    world.expects_retries = True
    park, resume, resumed = receipts.park, membership.resume, asyncio.Event()

    async def noted_resume(services, server_id, may_post):
        await resume(services, server_id, may_post)
        if may_post((await world.table()).place.where):
            resumed.set()

    async def slow_park(*arguments, **options):
        monkeypatch.setattr(receipts, "park", park)
        monkeypatch.setattr(membership, "resume", noted_resume)
        world.channel.permissions |= permissions.SEND_MESSAGES
        await resumed.wait()
        if first_write_fails:
            raise StorageError(Trouble.BUSY, world.path)
        await park(*arguments, **options)

    monkeypatch.setattr(receipts, "park", slow_park)
    world.channel.permissions &= ~permissions.SEND_MESSAGES
    await lose_the_reply_to_a_move(world)
    await world.settled(5)
    await world.settled(1)
    assert resumed.is_set()
    assert world.board.pinged == {world.bob.id}
    assert not (await world.table()).delivery.parked


async def test_an_old_board_that_could_not_be_deleted_is_tried_again(world):
    await world.begin(61)
    first = world.board
    world.fake.expire_tokens()
    world.fake.fail("DELETE", "/channels/", status=503)
    await world.command(world.alice, "move", play="13/7 8/7")
    assert not first.deleted
    await world.restart(down_for=30)
    await world.eventually(lambda: first.deleted)


async def test_a_deleted_board_does_not_stop_the_game(world):
    await world.begin(61)
    world.board.delete()
    await world.command(world.alice, "move", play="13/7 8/7")
    assert world.pictures == [world.board]


async def test_of_two_moves_at_once_one_counts(world):
    await world.begin(61)
    replies = [
        await world.alice.command(world.channel, "move", play=play, wait=False)
        for play in ("13/7 8/7", "24/18 8/7")
    ]
    for reply in replies:
        await world.done(reply.answered())
    assert sorted(reply.message.ephemeral for reply in replies) == [False, True]
    assert (await world.table()).match.turns_played == 1


async def test_a_move_sent_twice_does_not_play_the_next_roll_too(world):
    await world.begin(21, 66, 21)
    closed = dict.fromkeys(range(1, 7), 2)
    await world.arrange(position=board({13: 3, **closed}, {25: 1, 6: 14}))
    replies = [
        await world.alice.command(world.channel, "move", play="13/10", wait=False) for _ in "12"
    ]
    for reply in replies:
        await world.done(reply.answered())
    assert (await world.table()).match.position.mover[10] == 1

    await lose_the_reply_to_a_move(world, "13/10")
    assert "just moved on" in await world.refused(world.alice, "move", play="13/10")
    assert (await world.table()).match.position.mover[10] == 2


async def test_a_reply_that_arrived_despite_a_server_error_is_not_posted_again(world):
    await world.begin(61)
    world.fake.fail("POST", "/callback", status=503, after=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    assert (await world.table()).delivery.behind is None
    assert world.pictures == [world.board]


async def test_a_result_that_was_never_shown_can_be_asked_for(world):
    await world.under_way()
    fault = world.fake.fail("POST", "/callback", status=404, code=10062)
    await world.alice.command(world.channel, "resign", level="backgammon", wait=False)
    await world.done(world.eventually(lambda: fault.hits))
    assert "1510" in (await world.command(world.bob, "board")).message.text
    assert "no game" in await world.refused(world.bob, "board")


async def test_an_accept_whose_answer_was_lost_still_starts_the_game(world):
    challenge = (await world.command(world.alice, "challenge", opponent=world.bob)).message
    assert "tap **Accept**" in await world.refused(world.bob, "move", play="13/7 8/7")
    fault = world.fake.fail("POST", "/callback", status=404, code=10062)
    await world.bob.click(challenge, "Accept", wait=False)
    await world.done(world.eventually(lambda: fault.hits))
    world.time.advance(5)
    await world.eventually(lambda: world.pictures and not challenge.buttons)
    assert "against" in challenge.text


async def test_an_interaction_delivered_twice_acts_once_even_across_a_restart(world):
    await world.begin(21, 21, 21)
    move = await world.command(world.alice, "move", play="6/4 6/5")
    await world.command(world.bob, "move", play="6/4 6/5")
    assert not await move.redeliver()
    await world.restart()
    assert not await move.redeliver()
    assert (await world.table()).match.turns_played == 2


async def test_a_deferred_move_still_pings_and_a_deferred_refusal_stays_private(world, monkeypatch):
    await world.begin(61)
    world.look_away()
    monkeypatch.setattr(intake, "DEFER_AFTER", 0)
    async with world.db.transaction():
        wrong = await world.alice.command(world.channel, "move", play="13/7")
        right = await world.alice.command(world.channel, "move", play="13/7 8/7")
    await world.drained()
    assert wrong.deferred
    deferral, refusal = wrong.messages
    assert deferral.deleted
    assert refusal.ephemeral
    assert "still have a 1" in refusal.text
    assert right.deferred
    board, call = world.channel.messages[-2:]
    assert board is right.message
    assert board.attachments
    assert call.pinged == {world.bob.id}
    assert call.content in board.content
    await world.type_turn()
    assert board.deleted
    assert call.deleted


async def test_a_board_that_could_not_be_noted_is_not_posted_twice(world, monkeypatch):
    await world.begin(61)
    first, working, attempts = world.board, receipts.shown, []

    async def full_at_first(*arguments):
        attempts.append(arguments)
        if len(attempts) < 4:
            raise StorageError(Trouble.FULL, world.path)
        return await working(*arguments)

    monkeypatch.setattr(receipts, "shown", full_at_first)
    await world.command(world.alice, "move", play="13/7 8/7")

    def deleted():
        world.time.advance(1)
        return first.deleted

    await world.eventually(deleted)
    assert len(world.channel.ever) == 3


async def test_a_match_that_cannot_be_loaded_stops_no_other(world):
    world.expects_errors = True
    await world.begin(61, players=(world.carol, world.admin))
    async with world.db.transaction() as db:
        await db.run("UPDATE matches SET state = '{'")
    await world.falls_behind()
    await world.begin(61)
    await lose_the_reply_to_a_move(world)
    world.time.advance(5)
    await world.eventually(lambda: world.board.pinged == {world.bob.id})
    assert "went wrong on my side" in (await world.command(world.carol, "board")).message.text
