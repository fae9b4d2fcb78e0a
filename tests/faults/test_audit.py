"""The audit passes honest play on any terms, and notices each way in which it is falsified."""

import sqlite3
from contextlib import closing

import pytest

from bot.rules import legal_plays
from tests.bot.conftest import world
from tests.bot.discord_ui.groups.test_chouettes import tap
from tests.faults.audit import audit, board_in
from tests.faults.players import RACE

__all__ = ["world"]


@pytest.fixture(autouse=True)
def real_dice(world):
    world.use_dice(None)


def boards(world):
    return set(filter(None, map(board_in, world.fake.requests)))


def problems(world, shown):
    with closing(sqlite3.connect(world.path)) as db:
        return audit(db, shown)


@pytest.mark.parametrize(
    "terms", [{"variant": "nackgammon"}, {"session": "standard"}, {"position": RACE}]
)
async def test_a_match_is_replayed_from_its_own_start(world, terms):
    await world.begin(**terms)
    for _ in range(3):
        await world.type_turn(doubling=0)
    assert len(boards(world)) >= 4
    assert problems(world, boards(world)) == []
    async with world.db.transaction() as db:
        await db.run("DELETE FROM log WHERE seq = (SELECT max(seq) FROM log)")
    found = problems(world, boards(world))
    assert "match 1: its state disagrees with its log" in found
    assert f"match 1: move {(await world.table()).seq} was shown and is not stored" in found


async def test_a_tied_session_has_two_results_and_no_winner(world):
    await world.begin(session="plain")
    for loser in (world.alice, world.bob):
        for _ in range(3):
            await world.type_turn(doubling=0)
        await world.command(loser, "resign", level="backgammon")
        for member in (world.alice, world.bob) if loser is world.alice else ():
            await world.click(member, world.board, "Next game")
    await world.click(world.alice, world.board, "End")
    assert (await world.table()).match.drawn
    assert problems(world, boards(world)) == []


async def test_a_chouettes_boards_must_be_stored_and_in_order(world):
    lobby = (await world.command(world.alice, "chouette")).message
    for member in (world.bob, world.carol):
        await world.click(member, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    await world.settled()
    match = (await world.table()).match
    first, second = (world.alice, world.bob)[:: -1 if match.turn else 1]
    await world.command(first, "move", play=str(legal_plays(match.position, match.roll)[0]))
    await world.settled()
    await tap(world, second, "Roll")
    shown = boards(world)
    assert problems(world, shown) == []

    (_, _, opening), *_, (match_id, last, latest) = sorted(each for each in shown if each[2])
    [found] = problems(world, shown | {(match_id, last + 1, latest)})
    assert f"step {last + 1} was shown and is not stored" in found
    [found] = problems(world, shown - {(match_id, last, latest)} | {(match_id, last, opening)})
    assert f"step {last} was shown otherwise" in found
