from dataclasses import replace

import pytest

from bot.app.startup import open_services
from bot.app.tournaments import creating, finding
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.options import DAY, Options
from bot.app.tournaments.tournament import Status, change
from bot.rules.errors import Refusal
from tests.bot.app.people import caller
from tests.games import Time

CUP, LEAGUE, LOUNGE, THREAD = 50, 51, 52, 53


@pytest.fixture
async def services(new_database):
    async with open_services(new_database, Time()) as services:
        yield services


def typing_in(channel_id, parent_id=None):
    return replace(caller(1), channel_id=channel_id, parent_id=parent_id, viewable=[CUP, LEAGUE])


async def held(services, name, channel_id, status, ago=None):
    number = await creating.create(services, typing_in(channel_id), name, Options())
    async with services.db.transaction() as db:
        await change(services, db, number, status=status, ended_at=ago and services.now() - ago)
    return number


async def test_a_command_means_its_channels_event_though_that_has_just_ended(services):
    league = await held(services, "Club League", LEAGUE, Status.RUNNING)
    cup = await held(services, "Club Cup", CUP, Status.FINISHED, ago=60)
    for preference in (finding.WITH_RESULTS, finding.CURRENT, finding.COMING, finding.PAUSED):
        for where in (typing_in(CUP), typing_in(THREAD, CUP)):
            assert await finding.meant(services, where, None, preference) == cup
            assert await finding.meant(services, where, "club", preference) == cup
            assert await finding.meant(services, where, "league", preference) == league
        assert await finding.meant(services, typing_in(LOUNGE), None, preference) == league


async def test_a_correction_is_for_tonights_cup_and_an_entry_for_next_weeks(services):
    tonight = await held(services, "Cup", CUP, Status.FINISHED, ago=60)
    next_week = await held(services, "Cup", CUP, Status.OPEN)
    assert await finding.meant(services, typing_in(CUP), None, finding.WITH_RESULTS) == tonight
    assert await finding.meant(services, typing_in(CUP), None, finding.CURRENT) == next_week


async def test_an_event_long_over_gives_up_its_channel(services):
    await held(services, "Cup", CUP, Status.FINISHED, ago=8 * DAY)
    league = await held(services, "League", LEAGUE, Status.RUNNING)
    assert await finding.meant(services, typing_in(CUP), None, finding.WITH_RESULTS) == league


async def test_a_correction_that_could_be_for_either_event_of_a_channel_asks_which(services):
    league = await held(services, "League", CUP, Status.RUNNING)
    await held(services, "Cup", CUP, Status.FINISHED, ago=60)
    assert await finding.meant(services, typing_in(CUP), None, finding.CURRENT) == league
    with pytest.raises(Refusal) as refused:
        await finding.meant(services, typing_in(CUP), None, finding.WITH_RESULTS)
    assert refused.value.cause is EventCause.WHICH_EVENT
