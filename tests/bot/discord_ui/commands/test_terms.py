"""Asking for a session, Nackgammon or a set position."""

import pytest

from bot.records.ids.gnubg_id import write_gnubg_id
from bot.rules import Roll
from bot.rules.match import Match, Phase, Session, Variant
from tests.marks import needs_engine

NACK = Variant.NACKGAMMON
XGID = "XGID=-b----E-C---eE---c-e---AA-:0:0:1:52:1:2:0:5:10"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"session": "plain", "length": 5}, "Leave out `length` or `session`"),
        ({"session": "plain", "cube": False}, "Leave out `cube` or `session`"),
        ({"session": "standard", "rated": True}, "never rated"),
        ({"variant": "nackgammon", "position": XGID}, "Leave out `variant` or `position`"),
        ({"position": XGID, "rated": True}, "never rated"),
    ],
)
async def test_terms_that_cannot_go_together_are_refused(world, options, words):
    assert words in await world.refused(world.alice, "challenge", **options)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"session": "standard"}, ["Standard session", "Jacoby rule and beavers", "unrated"]),
        ({"variant": "nackgammon", "length": 3}, ["3-point match · Nackgammon", "· rated"]),
        ({"position": XGID}, ["5-point match · from a set position", "unrated"]),
    ],
)
async def test_a_challenge_names_its_terms(world, options, words):
    card = (await world.command(world.alice, "challenge", **options)).message
    assert [each for each in words if each not in card.text] == []


async def test_only_a_challenge_on_the_same_terms_is_offered_instead(world):
    await world.command(world.alice, "challenge", session="plain", variant="nackgammon")
    unlike = await world.command(world.bob, "challenge", session="plain")
    assert not unlike.message.ephemeral
    like = await world.command(world.carol, "challenge", session="plain", variant="nackgammon")
    assert like.message.ephemeral
    await world.click(world.carol, like.message, like.message.buttons[1])
    assert "Plain session · Nackgammon" in world.channel.messages[-1].text
    assert "**Carol**" in world.channel.messages[-1].text


async def test_practice_takes_a_session_of_nackgammon(world):
    await world.command(world.alice, "practice", session="standard", variant="nackgammon")
    match = (await world.table()).match
    assert (match.session, match.variant, match.beavers) == (Session.STANDARD, NACK, True)


async def test_nackgammon_is_rated_and_keeps_its_name_and_start(world):
    await world.begin(61, 31, variant="nackgammon")
    assert (await world.table()).match.position == NACK.start
    assert "Nackgammon" in (await world.command(world.alice, "games")).message.text
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.command(world.bob, "move", play="8/5 6/5")
    await world.command(world.alice, "resign", level="backgammon")
    result = world.board
    assert await world.db.reader.value("SELECT count(*) FROM standings WHERE rating > 1500")
    assert "Nackgammon" in (await world.command(world.alice, "history")).message.text
    assert "Nackgammon" in (await world.click(world.bob, result, "Rematch")).message.text


async def test_a_team_plays_nackgammon(world):
    lobby = await world.command(world.alice, "team", versus=True, variant="nackgammon")
    assert "Nackgammon" in lobby.message.text


@needs_engine
async def test_only_ones_own_opening_roll_is_held_back_and_only_in_its_variant(world):
    async def is_advised(member, variant, roll):
        pasted = write_gnubg_id(Match(position=variant.start, phase=Phase.MOVE, roll=roll))
        diagram = (await world.command(member, "diagram", id=pasted)).message
        return "best plays" in (await world.click(member, diagram, "Analyse")).message.text

    await world.begin(61, variant="nackgammon")
    assert not await is_advised(world.alice, NACK, Roll(6, 1))
    assert await is_advised(world.alice, NACK, Roll(4, 2))
    assert await is_advised(world.alice, Variant.BACKGAMMON, Roll(6, 1))
    assert await is_advised(world.carol, NACK, Roll(6, 1))


async def test_a_private_board_names_the_set_position_once(world):
    await world.begin(position=XGID)
    assert (await world.more(world.alice)).text.count("from a set position") == 1
