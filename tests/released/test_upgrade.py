"""A club carries on from where a release left it, with nothing lost and nothing posted twice."""

import pytest

from tests.bot.discord_ui.puzzles.stock import BEST, answer
from tests.bot.discord_ui.tournaments.event import Event
from tests.fake_discord.messages import ORDINARY
from tests.released import V1, V11
from tests.released.restoring import Club


@pytest.fixture
async def club(world):
    club = await Club(world).start(V11, down_for=10)
    await world.settled(10)
    return club


def labels(message):
    return [button.label for button in message.buttons]


async def test_what_was_unsent_is_posted_once_and_nothing_else_is(world, club):
    await world.restart()
    await world.settled(1)
    posted = {name: new for name in club.channels if (new := club.new_in(name))}
    # Discord's own notices of new threads are left out.
    counts = {name: sum(each.kind == ORDINARY for each in new) for name, new in posted.items()}
    assert counts == {"unsent-board": 1, "unsent-result": 1, "unannounced": 1}
    assert "**Night Cup** has begun" in club.last_in("unannounced").text
    assert "**Alice** 6-1: `" in club.last_in("unsent-board").text
    assert "**Bob** resigned a backgammon" in club.last_in("unsent-result").text
    for name in ("unsent-board", "unsent-result", "old-board"):
        assert [bool(each.buttons) for each in club.channels[name].messages] == [False, True]
    threads = club.channels["unannounced"].threads
    assert [sum("Ready" in labels(each) for each in t.messages) for t in threads] == [1, 1]
    assert len(club.channels["cup"].threads) == 2


async def test_cards_that_were_behind_are_edited_and_take_a_join(club):
    for channel, joined in (("sign-up", "Carol"), ("lobby", "Bob")):
        card = club.last_in(channel)
        assert joined in card.text and "Dana" not in card.text
        await club.tap("Dana", card, "Join")
        assert "Dana" in card.text and club.new_in(channel) == []
    assert "Under way" in club.channels["unannounced"].messages[0].text


async def test_a_challenge_is_accepted_and_a_double_taken(club):
    await club.tap("Dana", club.last_in("challenge"), "Accept")
    assert "won the opening roll" in club.last_in("challenge").text
    await club.tap("Alice", club.last_in("doubled"), "Take")
    assert "** takes" in club.last_in("doubled").text


async def test_a_chouettes_double_is_taken_and_another_plays_its_next_game(world, club):
    await club.tap("Bob", club.last_in("chouette"), "Take")
    assert "**Bob**, **Carol** and **Dana** took" in club.last_in("chouette").text
    for name in ("Bob", "Carol"):
        await club.tap(name, club.last_in("between-games"), "Next game")
    assert club.last_in("between-games").button("Done").disabled


async def test_a_ballot_that_was_cast_is_shown_and_counted(world, club):
    assert "Voted (1 of 2):** Alice" in club.last_in("vote").text
    await world.settled(60)
    assert "`13/7 8/7` ×1" in club.last_in("vote").text


async def test_a_tournament_is_played_to_its_end(world, club):
    event = Event(world)
    event.id, event.players, world.channel = 1, world.members, club.channels["cup"]
    _, (waiting, ready, other) = await event.open()
    await event.ready(waiting, other)
    assert "won the opening roll" in waiting.messages[-1].text, f"{ready.name} was ready"
    await event.play_out()
    assert sum("Runner-up" in each.text for each in club.new_in("cup")) == 1


async def test_the_next_puzzle_is_posted_once_and_a_streak_goes_on(world, club):
    assert club.new_in("puzzle") == []
    await world.settled(60)
    await world.restart()
    await world.settled(60)
    (post,) = club.new_in("puzzle")
    assert "Daily puzzle 2" in post.text and f"1 chose `{BEST}`" in post.text
    world.channel = post.channel
    assert "Streak: 2 days" in await answer(world, club.members["Alice"], BEST)


async def test_clocks_that_were_running_still_run_out(world, club):
    await world.settled(days=4)
    await world.settled(days=4)
    assert "Accept" not in labels(club.last_in("challenge"))
    assert "Join" not in labels(club.last_in("lobby"))
    for name in ("doubled", "unsent-board", "old-board"):
        assert any("Claim" in label for label in labels(club.last_in(name))), name


def showing(club, custom_id):
    return next(m for m in club.old if custom_id in [button.custom_id for button in m.buttons])


async def test_the_first_releases_matches_go_on(world):
    club = await Club(world).start(V1)
    assert not any(map(club.new_in, club.channels))
    for name, custom_id, button, words in (
        ("Bob", "accept:7", "Accept", "won the opening roll"),
        ("Bob", "take:4:11", "Take", "** takes"),
    ):
        message = showing(club, custom_id)
        await club.tap(name, message, button)
        assert words in message.channel.messages[-1].text
    world.channel, world.match_id = showing(club, "play:2:11:z5s1").channel, 2
    await world.type_to_the_end(doubling=0.3)
    assert "wins the match" in world.board.text
