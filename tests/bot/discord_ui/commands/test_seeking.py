"""Finding an opponent among the open challenges, and playing the computer meanwhile."""

import asyncio

from bot.app.matches import loading

MEANWHILE = "Play the computer meanwhile"


async def post(world, member, channel=None, **options):
    return (await world.command(member, "challenge", channel, **options)).message


async def listed(world, member, channel=None):
    return (await world.command(member, "games", channel)).message


async def test_games_lists_a_challenge_with_its_rating_and_accepts_it_from_elsewhere(world):
    await world.quick_win(world.alice, world.bob)
    challenge = await post(world, world.alice, length=5)
    assert "is rated 1510" in challenge.text
    card = await listed(world, world.carol, world.guild.channel())
    assert card.ephemeral and "rated 1510" in card.text and "5" in card.text
    await world.click(world.carol, card, "Accept #2 · Alice")
    await world.settled()
    assert f"has begun in <#{world.channel.id}>" in card.text and not card.buttons
    table = await world.table()
    assert (table.id, table.seed.mix) == (2, str(challenge.id))
    assert world.board.attachments and not challenge.buttons


async def test_own_direct_and_lapsed_challenges_are_not_listed(world):
    await post(world, world.alice, opponent=world.bob)
    assert "no open game" in (await listed(world, world.carol)).text
    await post(world, world.carol)
    assert not any("Accept" in b.label for b in (await listed(world, world.carol)).buttons)
    world.time.advance(days=1)
    assert "no open game" in (await listed(world, world.admin)).text


async def test_a_challenge_in_a_hidden_channel_is_neither_listed_nor_offered(world):
    hidden = world.guild.channel()
    await hidden.restrict_to(world.alice, world.carol)
    await world.eventually(lambda: world.client.get_channel(hidden.id).overwrites)
    await post(world, world.alice, hidden)
    assert "Alice" in (await listed(world, world.carol)).text
    assert "no open game" in (await listed(world, world.bob)).text
    assert not (await post(world, world.bob)).ephemeral


async def test_of_two_who_accept_at_once_one_plays_and_the_other_is_told(world):
    await post(world, world.alice)
    elsewhere = world.guild.channel()
    cards = {each: await listed(world, each, elsewhere) for each in (world.bob, world.carol)}
    replies = await asyncio.gather(
        *(world.click(each, card, card.buttons[0]) for each, card in cards.items())
    )
    winner = world.member((await world.table()).sides[1])
    for member, reply in zip(cards, replies, strict=True):
        assert ("has begun" if member is winner else "accepted already") in reply.message.text
    assert len(world.pictures) == 1


async def test_a_like_challenge_is_offered_and_ones_own_can_still_be_posted(world):
    terms = {"length": 3, "cube": False, "rated": False}
    await post(world, world.alice, **terms)
    assert not (await post(world, world.bob, length=5)).ephemeral
    offer = await post(world, world.bob, **terms)
    assert offer.ephemeral and "Alice" in offer.text and len(world.channel.messages) == 2
    await world.click(world.bob, offer, "Post my own")
    assert "Bob" in world.board.text and len(world.channel.messages) == 3
    offer = await post(world, world.carol, **terms)
    await world.click(world.carol, offer, "Accept #3 · Bob")
    assert (await world.table()).id == 3 and world.board.attachments


async def practise_and_be_accepted(world):
    challenge = await post(world, world.alice)
    await world.click(world.alice, challenge, MEANWHILE)
    assert (await world.table()).is_practice and not world.pings
    await world.click(world.bob, challenge, "Accept")
    await world.settled()
    return [await loading.load(world.db.reader, number) for number in (1, 2)]


async def test_a_game_against_the_computer_goes_on_beside_the_accepted_challenge(world):
    accepted, practice = await practise_and_be_accepted(world)
    assert accepted.place.parent and not practice.match.over


async def test_where_there_are_no_threads_the_game_against_the_computer_makes_way(world):
    world.client.poster.thread_parent = lambda where: None
    accepted, practice = await practise_and_be_accepted(world)
    assert accepted.place.channel_id == world.channel.id and not accepted.match.over
    assert practice.match.over and practice.match.winner is None
