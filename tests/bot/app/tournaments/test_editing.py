"""Edits at the app layer, where every fixture's card is taken to be shown at once."""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from bot.app.startup import open_services
from bot.app.tournaments import advancing, creating, entering, finding
from bot.app.tournaments.announcements import ANNOUNCEMENT, News
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import delivery, results
from bot.app.tournaments.fixtures.fixture import save_unseen
from bot.app.tournaments.options import DAY, EventPace, Options, Repeat, Seeding
from bot.app.tournaments.organising import editing, schedule
from bot.app.tournaments.organising.organiser import Organiser
from bot.app.tournaments.overview import overview_of
from bot.app.tournaments.tournament import Status, load
from bot.rules.errors import Refusal
from bot.tournaments.competition import Format, Kind, Result
from tests.bot.app.people import caller
from tests.games import Time

BY, HOUR, WEEK = Organiser(caller(99), is_manager=True), 3600, 7 * DAY


class Event:
    def __init__(self, services):
        self.services, self.time = services, services.now

    async def create(self, players=4, **choices):
        self.id = await creating.create(self.services, BY.caller, "Cup", Options().edited(choices))
        await self.post_card()
        await self.join(players)

    async def post_card(self):
        async with self.services.db.transaction() as db:
            sql = "UPDATE outbox SET message_id = id, channel_id = ? WHERE kind = 'event card'"
            await db.write(sql, BY.caller.channel_id)

    async def join(self, players):
        for number in range(1, players + 1):
            await entering.join(self.services, caller(number), self.id)

    async def overview(self):
        db = self.services.db.reader
        return await overview_of(db, await load(db, self.id))

    async def edit(self, **given):
        return await editing.edit(self.services, BY, self.id, given)

    async def refusal(self, **given):
        with pytest.raises(Refusal) as refused:
            await self.edit(**given)
        return refused.value.cause

    async def start(self):
        await schedule.start(self.services, BY, self.id, sure=True)
        await self.advance()

    async def advance(self):
        await advancing.advance(self.services, self.id)
        overview = await self.overview()
        async with self.services.db.transaction() as db:
            for each in overview.fixtures:
                if each.is_open and each.call:
                    shown = delivery.with_waits_started(overview.tournament, each, self.time())
                    await save_unseen(db, replace(shown, call=None))

    async def decide(self, fixtures):
        async with self.services.db.transaction() as db:
            for each in fixtures:
                await results.settle(self.services, db, each, Result(Kind.PLAYED, each.first_id))
        await self.advance()

    async def skip(self):
        """Cancels only this event, and returns the next."""
        await schedule.cancel(self.services, BY, self.id, sure=True, only_this=True)
        [following] = [e for e in await finding.latest(self.services, BY.caller) if not e.ended_at]
        self.id = following.id
        await self.post_card()
        return following

    async def edits_told(self):
        entries = await ANNOUNCEMENT.all_about(self.services.db.reader, self.id)
        return [entry.facts for entry in entries if entry.facts["news"] == News.EDITED]


@pytest.fixture
async def event(new_database):
    async with open_services(new_database, Time()) as services:
        yield Event(services)


@pytest.mark.parametrize("moved_by", [-DAY, DAY, 8 * DAY])
async def test_an_edit_of_this_one_leaves_those_to_come(event, moved_by):
    start = event.time() + 3 * DAY
    await event.create(first_start=start, repeat=Repeat.WEEKLY)
    asked = await event.edit(name="Special", first_start=start + moved_by)
    assert asked == ["name", "first_start"]
    following = await event.skip()
    assert (following.name, following.starts_at) == ("Cup", start + WEEK)


async def test_those_to_come_take_the_edit_that_was_meant_for_them_and_no_other(event):
    start = event.time() + 3 * DAY
    await event.create(first_start=start, repeat=Repeat.WEEKLY)
    await event.edit(length=7)
    asked = await event.edit(name="Thursday Cup", first_start=start - DAY)
    await editing.edit_those_to_come(event.services, BY, event.id, asked)
    following = await event.skip()
    assert (following.name, following.options.length) == ("Thursday Cup", 3)
    assert following.starts_at == start - DAY + WEEK


async def test_a_weekly_event_made_monthly_counts_from_its_own_date(event):
    first_monday = event.time() + 17 * DAY
    await event.create(first_start=first_monday, repeat=Repeat.WEEKLY)
    await event.skip()
    assert await event.edit(repeat=Repeat.MONTHLY) == []
    assert (await event.skip()).starts_at == first_monday + 5 * WEEK


@pytest.mark.parametrize(("moved_by", "still_in"), [(HOUR, True), (HOUR + 60, False)])
async def test_moving_the_start_by_over_an_hour_repeats_the_check_in(event, moved_by, still_in):
    start = event.time() + 600
    await event.create(first_start=start)
    await event.advance()
    await event.edit(first_start=start + moved_by)
    overview = await event.overview()
    assert [entry.checked_in for entry in overview.entries] == [still_in] * 4
    assert not overview.tournament.checking_in


async def test_an_edit_that_would_cost_someone_their_place_is_refused(event):
    await event.create(5, first_start=event.time() + DAY)
    assert await event.refusal(entry_limit=4) is EventCause.LIMIT_BELOW_ENTRIES
    assert await event.refusal(first_start=event.time() + 120) is EventCause.START_TOO_SOON
    assert await event.refusal(length=3) is EventCause.NOTHING_TO_EDIT
    await event.start()
    assert await event.refusal(name="Open", rated=False) is EventCause.FIXED_BY_THE_DRAW


async def test_a_season_is_shortened_only_with_notice_to_its_players(event):
    await event.create(format=Format.LEAGUE)
    await event.start()
    event.time.advance(days=10)
    assert await event.refusal(wait=2 * WEEK) is EventCause.SEASON_TOO_SHORT
    await event.edit(wait=3 * WEEK)
    deadlines = {each.deadline for each in (await event.overview()).fixtures}
    assert deadlines == {event.time() + 11 * DAY}
    assert [len(told["players"]) for told in await event.edits_told()] == [4]


async def test_an_event_that_is_over_can_still_be_named_and_put_in_a_series(event):
    await event.create(first_start=event.time() + DAY, repeat=Repeat.WEEKLY)
    await schedule.cancel(event.services, BY, event.id, sure=True)
    assert await event.edit(series="Year") == []
    assert (await event.overview()).tournament.options.series == "Year"
    assert await event.refusal(length=5) is EventCause.EVENT_OVER


def random_edit(rng, now):
    choices = {
        "name": ["Cup", "Open"],
        "series": [None, "Year"],
        "format": list(Format),
        "pace": list(EventPace),
        "length": [1, 3, 5],
        "final_length": [None, 7],
        "rounds": [None, 2, 3],
        "lives": [2, 3],
        "entry_limit": [4, 6, 16],
        "rated": [True, False],
        "seeding": list(Seeding),
        "wait": [None, 60, HOUR, WEEK, 3 * WEEK, 12 * WEEK],
        "repeat": [None, *Repeat],
        "first_start": [None, now + 60, now + HOUR, now + DAY],
    }
    fields = list(choices) + 3 * ["wait", "length"]
    return {field: rng.choice(choices[field]) for field in rng.sample(fields, rng.randint(1, 2))}


async def check_edit(event, given):
    before, told_before = await event.overview(), len(await event.edits_told())
    try:
        await event.edit(**given)
    except Refusal:
        assert await event.overview() == before
        return False
    after, now = await event.overview(), event.time()
    old, new, told = before.tournament, after.tournament, (await event.edits_told())[told_before:]
    pinged = {player_id for each in told for player_id in each["players"]}
    assert given.items() <= new.choices.items()
    assert all(each["author"] for each in told)
    assert bool(told) == (new.choices != old.choices)
    new.options.check()
    new.plan.options.check()
    assert [each.id for each in after.entries] == [each.id for each in before.entries]
    assert len(after.entries) <= new.options.entry_limit
    if new.starts_at != old.starts_at:
        assert pinged == {each.player_id for each in after.entries}
        assert new.starts_at is None or new.starts_at >= min(now + 840, old.starts_at or 1e12)
    players = {entry.id: entry.player_id for entry in after.entries}
    for was, fixture in zip(before.fixtures, after.fixtures, strict=True):
        assert fixture.pairing == was.pairing
        if new.options.format is not Format.LEAGUE or not was.is_waiting:
            assert fixture.terms(new).length == was.terms(old).length
        if was.is_open and (fixture.deadline or 1e12) < (was.deadline or 1e12):
            assert fixture.deadline >= now + WEEK
            assert pinged >= {players[each] for each in fixture.entrant_ids}
    return True


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("format", Format)
async def test_random_edits_cost_nobody_a_place_or_a_match(event, format, seed):
    rng, made = Random(f"{format}{seed}"), 0
    await event.create(rng.randint(4, 7), format=format, first_start=event.time() + DAY)
    for _ in range(12):
        given = random_edit(rng, event.time())
        made += await check_edit(event, given | ({} if seed else {"format": format}))
    await event.start()
    for _ in range(60):
        made += await check_edit(event, random_edit(rng, event.time()))
        if not (waiting := [each for each in (await event.overview()).fixtures if each.is_open]):
            break
        event.time.advance(rng.choice([1, HOUR, DAY]))
        await event.decide(rng.sample(waiting, min(2, len(waiting))))
    overview = await event.overview()
    assert overview.tournament.status is Status.FINISHED
    assert made and any(entry.champion for entry in overview.entries)


async def reopened_weekly(event):
    await event.create(first_start=event.time() + DAY, repeat=Repeat.WEEKLY, format=Format.KNOCKOUT)
    await event.start()
    for _ in range(2):
        await event.decide([each for each in (await event.overview()).fixtures if each.is_open])
    async with event.services.db.transaction() as db:
        await advancing.reopen(event.services, db, event.id)


async def test_an_edit_of_a_reopened_event_reaches_the_repeat_that_exists_already(event):
    await reopened_weekly(event)
    asked = await event.edit(name="Shield", length=5)
    await editing.edit_those_to_come(event.services, BY, event.id, asked)
    await event.edit(repeat=Repeat.MONTHLY)
    for number in (2, 3):
        following = await load(event.services.db.reader, number)
        options = following.options
        assert (following.name, options.length, options.repeat) == ("Shield", 5, Repeat.MONTHLY)
        await event.post_card()
        await schedule.cancel(event.services, BY, number, sure=True, only_this=True)


@pytest.mark.parametrize(("only_this", "status"), [(True, Status.OPEN), (False, Status.CANCELLED)])
async def test_cancelling_a_reopened_event_can_reach_its_repeat(event, only_this, status):
    await reopened_weekly(event)
    await schedule.cancel(event.services, BY, event.id, sure=True, only_this=only_this)
    assert (await load(event.services.db.reader, 2)).status is status


@pytest.mark.parametrize("by_hand", [True, False])
async def test_a_draw_holds_nobody_up_and_includes_whoever_joins_meanwhile(
    event, monkeypatch, by_hand
):
    start, loop, draw = event.time() + HOUR, asyncio.get_running_loop(), advancing.draw
    await event.create(format=Format.LEAGUE, pace=EventPace.APPOINTMENT, first_start=start)

    def slow_draw(format, ids, *rest):
        if len(ids) == 4:
            joining = entering.join(event.services, caller(5), event.id)
            asyncio.run_coroutine_threadsafe(joining, loop).result(timeout=30)
        return draw(format, ids, *rest)

    monkeypatch.setattr(advancing, "draw", slow_draw)
    event.time.advance(HOUR)
    if by_hand:
        await event.start()
    else:
        for _ in range(3):
            await event.advance()
    assert len((await event.overview()).fixtures) == 10
