"""Whatever an organiser and the players do, in any order, an event stays whole and ends."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.app.startup import open_services
from bot.app.tournaments import advancing
from bot.app.tournaments.announcements import ANNOUNCEMENT, News
from bot.app.tournaments.options import EventPace
from bot.app.tournaments.organising import entrants, rulings, schedule
from bot.app.tournaments.organising.rulings import Ruling
from bot.app.tournaments.tournament import load
from bot.rules.errors import Refusal
from bot.tournaments import brackets, formats
from bot.tournaments.competition import CONSOLATION, Format, Kind
from tests.bot.app.people import caller
from tests.bot.tournaments.test_formats import check_standings
from tests.games import Time

from .test_editing import BY, Event


class Evening(Event):
    """People are known by their user IDs, which are numbered from 1 as they come."""

    async def advance(self):
        """Carries the event on until nothing more follows, as its job would."""
        seen = None
        while seen != (seen := (await load(self.services.db.reader, self.id)).revision):
            await advancing.advance(self.services, self.id)

    async def open(self):
        overview = await self.overview()
        return [people(overview, each) for each in overview.fixtures if each.is_open]

    async def add(self, number):
        await entrants.add(self.services, BY, self.id, caller(number).person)
        await self.advance()

    async def remove(self, number):
        await entrants.remove(self.services, BY, self.id, caller(number).person, sure=True)
        await self.advance()

    async def rule(self, winner, loser, ruling=Ruling.ADJUDICATED):
        sides = caller(winner).person, caller(loser).person
        fixture_id, winner_id = await rulings.fixture_between(self.services, BY, self.id, *sides)
        given = self.services, BY, fixture_id, ruling, winner_id
        asking = await rulings.rule(*given, None)
        await rulings.rule(*given, (asking.asked, asking.matches_lost))
        await self.advance()

    async def told(self, *news):
        overview = await self.overview()
        users = {each.id: each.user_id for each in overview.parties.values()}
        waiting = await ANNOUNCEMENT.all_about(self.services.db.reader, self.id)
        named = (each.facts["players"] for each in waiting if each.facts["news"] in news)
        return sorted(users[player] for players in named for player in players)


@pytest.fixture
async def event(new_database):
    async with open_services(new_database, Time()) as services:
        yield Evening(services)


def people(overview, fixture):
    return [overview.parties[each].user_id for each in fixture.entrant_ids]


def contested(overview):
    return {each.id: each.pairing for each in overview.fixtures if each.kind is Kind.ADJUDICATED}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("format", Format)
async def test_latecomers_leavers_returns_corrections_and_edits(event, format, seed):
    chance, came = random.Random(f"{format} {seed}"), 5
    at_first = chance.choice([Format.SWISS, Format.KNOCKOUT])
    await event.create(came, format=at_first, pace=EventPace.APPOINTMENT)
    if format is not at_first:
        await event.edit(format=format)
    await event.start()
    steps = ["late", "leave", "return", "correct", "edit", "no-show", "return", "play", "play"]
    for step in ["late", "play", *chance.sample(steps, len(steps))]:
        before, matches = await event.overview(), await event.open()
        if not matches:
            break
        pair = chance.sample(chance.choice(matches), 2)
        if step in ("late", "return"):
            came += step == "late"
            for number in [came] if step == "late" else range(1, came + 1):
                with suppress(Refusal):
                    await event.add(number)
        elif step == "leave":
            await event.remove(pair[0])
        elif step == "edit":
            await event.edit(name="Renamed", length=5)
        elif step == "correct" and contested(before):
            match = chance.choice([f for f in before.fixtures if f.id in contested(before)])
            await event.rule(*reversed(people(before, match)))
        else:
            await event.rule(*pair, Ruling.FORFEIT if step == "no-show" else Ruling.ADJUDICATED)
        after = await event.overview()
        assert step == "correct" or contested(before).items() <= contested(after).items()
        playing = Counter(e for each in after.fixtures if each.is_open for e in each.entrant_ids)
        assert format is Format.LEAGUE or set(playing.values()) <= {1}
        assert not any(playing[each.id] for each in after.entries if each.withdrawn)
        assert not brackets.displaced(after.competition)
    while matches := await event.open():
        await event.rule(*matches[0])
    done = await event.overview()
    assert (done.tournament.status, done.tournament.options.format) == ("finished", format)
    assert len(done.entries) > 5
    check_standings(done.competition)


async def consolation_with_a_place(event):
    """One of four players does not show, and only their place in the consolation is left open."""
    await event.create(format=Format.CONSOLATION)
    await event.start()
    (winner, absent), (finalist, beaten) = await event.open()
    await event.rule(winner, absent, Ruling.FORFEIT)
    await event.rule(finalist, beaten)
    async with event.services.db.transaction() as db:
        # The final is decided, and the event has yet to notice that it is over.
        await db.write("UPDATE fixtures SET kind = 'played', winner_id = first_id WHERE round = 2")
    return winner, absent, beaten


async def consolation_matches(event):
    overview = await event.overview()
    return [set(people(overview, f)) for f in overview.fixtures if f.slot.stage == CONSOLATION]


async def test_a_latecomer_gives_a_consolation_place_back_to_its_real_loser(event):
    winner, absent, beaten = await consolation_with_a_place(event)
    await event.add(5)
    assert await consolation_matches(event) == [{5, beaten}]
    await event.rule(winner, absent)
    assert await consolation_matches(event) == [{absent, beaten}]
    assert await event.told(News.DISPLACED) == [5]


async def test_a_no_show_in_the_consolation_goes_on_in_the_main_bracket_if_ruled_the_winner(event):
    winner, absent, beaten = await consolation_with_a_place(event)
    await event.add(absent)
    assert await consolation_matches(event) == [{absent, beaten}]
    await event.rule(absent, winner)
    assert await consolation_matches(event) == [{winner, beaten}]
    assert any(absent in pair for pair in await event.open())
    assert await event.told(News.DISPLACED) == []


@pytest.mark.parametrize("format", [Format.KNOCKOUT, Format.SWISS, Format.LIVES, Format.LEAGUE])
async def test_a_no_show_that_ended_an_event_can_be_brought_back(event, format):
    await event.create(format=format, pace=EventPace.APPOINTMENT)
    await event.start()
    while matches := await event.open():
        await event.rule(*sorted(last := matches[0]))
    winner, absent = sorted(last)
    await event.rule(winner, absent, Ruling.FORFEIT)
    assert (await event.overview()).tournament.status == "finished"
    with pytest.raises(Refusal):
        await event.add(winner)
    await event.add(absent)
    again = await event.overview()
    assert again.tournament.status == "running" and await event.open() == [last]
    assert not any(each.champion for each in again.entries)
    await event.rule(winner, absent)
    done = await event.overview()
    assert done.tournament.status == "finished" and formats.champions(done.competition)


async def test_cancelling_before_the_draw_tells_everyone_who_joined(event):
    await event.create(3)
    await schedule.cancel(event.services, BY, event.id, sure=True)
    assert await event.told(News.CANCELLED) == [1, 2, 3]


async def test_cancelling_tells_whoever_waits_for_a_match_and_nobody_who_is_out(event):
    await event.create(format=Format.KNOCKOUT)
    await event.start()
    winner, beaten = (await event.open())[0]
    await event.rule(winner, beaten)
    await schedule.cancel(event.services, BY, event.id, sure=True)
    assert await event.told(News.CANCELLED, News.CALLED_OFF) == sorted({1, 2, 3, 4} - {beaten})
