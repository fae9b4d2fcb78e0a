"""What people see after a restore, and what their buttons from the lost history do."""

import shutil

import pytest

from bot.presenter.taps import Tap
from bot.rules.dice import commitment
from data.storage import files
from tests.bot.discord_ui.commands.test_privacy import group_table
from tests.bot.discord_ui.tournaments.event import Event


def back_up(world):
    files.back_up(world.path, world.path.with_name("copy.db"))


async def restore(world):
    await world.stop()
    shutil.copy(world.path.with_name("copy.db"), world.path)
    await world.start()
    await world.settled(5)


def resigning(question):
    return next(button for button in question.buttons if button.custom_id.startswith("resign"))


async def test_the_table_is_told_once_and_its_board_is_posted_again(world):
    challenge = await world.under_way()
    first_hash = (await world.table()).seed.commitment
    back_up(world)
    await world.command(world.bob, "resign", level="backgammon")
    await restore(world)
    news, board = world.channel.messages[-2:]
    assert "restored from a backup" in news.text
    assert f"number 3 on: {(await world.table()).seed.commitment}" in news.text
    assert first_hash in challenge.text
    assert board.attachments and "More" in [button.label for button in board.buttons]
    await world.tap_turn()
    await world.restart()
    await world.type_turn()
    assert [m for m in world.channel.messages if "restored" in m.text] == [news]


@pytest.mark.parametrize("begun_before_the_backup", [True, False])
async def test_a_lost_question_does_nothing_at_the_same_sequence_number(
    world, begun_before_the_backup
):
    challenge = (await world.command(world.alice, "challenge", opponent=world.bob)).message
    if begun_before_the_backup:
        await world.click(world.bob, challenge, "Accept")
    back_up(world)

    async def play_two_turns():
        if "Accept" in [button.label for button in challenge.buttons]:
            await world.click(world.bob, challenge, "Accept")
        while (await world.table()).seq < 3:
            await world.type_turn()

    await play_two_turns()
    question = await world.behind_more(world.bob, "Resign")
    await restore(world)
    assert begun_before_the_backup or "new dice" in challenge.text
    await play_two_turns()
    before = await world.table()
    assert Tap.read(resigning(question).custom_id).ref == before.ref
    await world.click(world.bob, question, resigning(question))
    assert "changed nothing" in question.text
    assert (await world.table()).seq == before.seq
    question = await world.behind_more(world.bob, "Resign")
    await world.click(world.bob, question, resigning(question))
    assert (await world.table()).seq > before.seq


@pytest.mark.parametrize(
    ("command", "options", "asking"),
    [("team", {"versus": True}, "Vote"), ("chouette", {}, "More")],
)
async def test_a_group_table_is_told_and_plays_on(world, command, options, asking):
    channel = await group_table(world, command, **options)
    waiting = world.guild.channel("waiting")
    lobby = (await world.command(world.carol, command, waiting, **options)).message
    back_up(world)
    (old_board,) = [message for message in channel.messages if message.attachments]
    question = (await world.click(world.alice, old_board, asking)).message
    await restore(world)
    news, board = channel.messages[-2:]
    assert (await world.table()).seed.commitment in news.text
    assert [message for message in channel.messages if message.attachments] == [board]
    sql = "SELECT secret FROM group_tables WHERE stage = 'lobby'"
    assert "new dice" in lobby.text and commitment(await world.db.reader.value(sql)) in lobby.text
    await world.click(world.alice, question, question.buttons[0])
    assert "changed nothing" in question.text
    tapped = await world.click(world.alice, board, board.buttons[0])
    assert "changed nothing" not in tapped.message.text


async def test_a_chouette_between_games_shows_the_hash_of_its_new_dice(world):
    channel = await group_table(world, "chouette")
    await world.command(world.alice, "resign", channel, level="backgammon")
    await world.settled(5)
    back_up(world)
    await restore(world)
    secret = await world.db.reader.value("SELECT secret FROM group_tables")
    (board,) = [message for message in channel.messages if message.attachments]
    assert "new dice" in board.text and commitment(secret) in board.text


async def test_an_event_is_told_and_its_unbegun_matches_are_called_with_new_dice(world):
    event = Event(world)
    event.players = list(world.members)
    await event.start(format="knockout")
    back_up(world)
    await restore(world)
    assert "restored from a backup" in world.channel.messages[-1].text
    secrets = dict(await world.db.reader.run("SELECT thread_id, secret FROM fixtures"))
    assert len(secrets) == 2
    for thread in world.channel.threads:
        (card,) = [message for message in thread.messages if "SHA-256" in message.text]
        assert "new dice" in card.text and commitment(secrets[thread.id]) in card.text
