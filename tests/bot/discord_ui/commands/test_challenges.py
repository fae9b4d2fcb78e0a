import hashlib

import pytest

from bot.rules.dice import seeded_dice
from tests.fake_discord import permissions


async def test_the_dice_come_from_the_secret_shown_and_the_message_id(world):
    world.use_dice(None)
    challenge = await world.begin()
    table = await world.table()
    assert hashlib.sha256(table.seed.secret).hexdigest() in challenge.text
    dice = seeded_dice(table.seed.secret, str(challenge.id))
    assert table.match.roll == dice(table.match.rolls_drawn - 1)
    assert challenge.buttons == []
    assert all(table.seed.secret.hex() not in m.text for m in world.channel.messages)


async def test_yourself_and_bots_cannot_be_challenged(world):
    robot = world.guild.member("Robot", bot=True)
    assert "yourself" in await world.refused(world.alice, "challenge", opponent=world.alice)
    assert "is a bot" in await world.refused(world.alice, "challenge", opponent=robot)


async def test_only_the_right_people_answer_a_challenge(world):
    challenge = (await world.command(world.alice, "challenge", opponent=world.bob)).message
    accept = challenge.button("Accept")
    for member, button, words in [
        (world.carol, "Accept", "is for **Bob**"),
        (world.carol, "Decline", "is for **Bob**"),
        (world.alice, "Accept", "your own challenge"),
        (world.bob, "Withdraw", "Only **Alice**"),
    ]:
        answer = (await world.click(member, challenge, button)).message
        assert answer.ephemeral
        assert words in answer.text
    await world.click(world.bob, challenge, "Decline")
    assert "**Bob** declined" in challenge.text
    assert "declined" in (await world.click(world.bob, challenge, accept)).message.text


async def test_the_challenger_can_withdraw(world):
    challenge = (await world.command(world.alice, "challenge")).message
    await world.click(world.alice, challenge, "Withdraw")
    assert (challenge.text, challenge.buttons) == ("**Alice** withdrew their challenge.", [])


async def test_of_two_accepts_at_once_one_counts(world):
    challenge = (await world.command(world.alice, "challenge")).message
    await world.restart()
    accept = challenge.button("Accept")
    replies = [await m.click(challenge, accept, wait=False) for m in (world.bob, world.carol)]
    for reply in replies:
        await world.done(reply.answered())
    assert [reply.message.ephemeral for reply in replies].count(True) == 1
    assert len(world.pictures) == 1


async def test_without_threads_a_second_game_is_refused_with_a_link_to_the_first(world):
    world.channel.permissions &= ~permissions.CREATE_PUBLIC_THREADS
    waiting = (await world.command(world.alice, "challenge", length=3)).message
    await world.begin()
    link = f"/{world.channel.id}/{world.board.id}"
    answer = (await world.click(world.carol, waiting, "Accept")).message
    assert "**Alice** already has a game" in answer.text
    assert answer.ephemeral and answer.text.endswith(link)
    assert "no game" in await world.refused(world.carol, "board")
    assert (await world.refused(world.bob, "challenge")).endswith(link)


async def test_a_challenge_lapses_after_a_day(world):
    challenge = (await world.command(world.alice, "challenge")).message
    accept = challenge.button("Accept")
    world.time.advance(days=1)
    await world.eventually(lambda: "lapsed" in challenge.text)
    assert challenge.buttons == []
    assert "lapsed" in (await world.click(world.bob, challenge, accept)).message.text


async def test_the_link_asks_for_what_is_needed(world):
    assert "permissions=309237763072" in world.links[0]


@pytest.mark.parametrize(
    ("name", "options", "limit"),
    [("challenge", {}, 40), ("diagram", {"id": "4HPwATDgc/ABMA"}, 40), ("review", {}, 15)],
)
async def test_each_person_has_a_rate_limit(world, name, options, limit):
    async def limited(member):
        return "in a minute" in (await world.command(member, name, **options)).message.text

    assert [await limited(world.alice) for _ in range(limit + 1)] == [False] * limit + [True]
    assert not await limited(world.bob)
    world.time.advance(61)
    assert not await limited(world.alice)
