"""A review that the release stored still opens, and is redone on request."""

import pytest

from tests.marks import needs_engine
from tests.released import V1
from tests.released.restoring import Club

GRADES = "SELECT equity_lost FROM results WHERE match_id = 1 ORDER BY id"


@pytest.fixture
async def club(world):
    club = await Club(world).start(V1)
    world.channel = club.old[0].channel
    return club


async def test_its_errors_are_told_apart_by_player(world, club):
    alice = club.members["Alice"]
    review = (await world.command(alice, "review", match="1")).message
    page = (await world.click(alice, review, review.buttons[0])).message
    for name in ("Alice", "Bob"):
        option = next(each for each in page.menus[0].options if name in each.label)
        await world.done(alice.choose(page, option.value))
        assert f"**{name}** played" in page.text


@needs_engine
async def test_it_is_replaced_under_the_same_id_with_its_grades(world, club):
    bob = club.members["Bob"]
    before = await world.db.reader.run(GRADES)
    old = (await world.command(bob, "review", match="1")).message
    assert "older method" in old.text
    assert await world.db.reader.run("SELECT 1 FROM area_grades") == []

    new = (await world.click(bob, old, "Review again")).message
    assert ("older method" in new.text, new.buttons[0].custom_id) == (False, "error:1:1")
    assert "Review again" not in [button.label for button in new.buttons]
    assert await world.db.reader.run(GRADES) != before
    assert await world.db.reader.value("SELECT count(*) FROM area_grades") == 8
    again = (await world.click(bob, old, "Review again")).message
    assert (again.text, again.edits) == (new.text, 0)
