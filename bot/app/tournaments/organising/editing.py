"""Editing an event, and those that will repeat it. No edit costs anyone a place or a match."""

from collections.abc import Collection
from dataclasses import asdict, replace

from bot.app.core import club, codec
from bot.app.core.services import Services
from bot.app.tournaments import creating, season
from bot.app.tournaments.announcements import News, withdraw
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures.fixture import fixtures_of, save, save_unseen
from bot.app.tournaments.options import (
    DAY,
    Choices,
    Plan,
    as_number,
    last_start,
    option_name,
)
from bot.app.tournaments.organising.organiser import Organiser
from bot.app.tournaments.overview import overview_of
from bot.app.tournaments.tournament import (
    CHECK_IN_KEPT,
    CHECK_IN_SECONDS,
    NOT_OVER,
    Status,
    Tournament,
    change,
    load,
)
from bot.rules.errors import Refusal
from bot.tournaments.competition import Format
from data.play import tournaments
from data.storage.database import Transaction

AFTER_THE_END = ("name", "series")
AFTER_THE_DRAW = (*AFTER_THE_END, "repeat", "wait", "length", "final_length")
SEASON_NOTICE = 7 * DAY
"""A season that is shortened must still have this long to run."""
TYPING_TIME = 60
"""The notice of a start may be this much short, so that "in 15 minutes" is enough."""
NAMED_AT_ONCE = 40
"""The mentions that fit in one message beside the changes."""


async def edit(services: Services, by: Organiser, tournament_id: int, given: Choices) -> list[str]:
    """Edits this one event. Only a change of `repeat` reaches those to come.

    Returns the given choices in which those to come now differ from it, for `edit_those_to_come`.
    """
    given = creating.tidied(given)
    async with services.db.transaction() as db:
        old = await load(db, tournament_id, by.caller)
        if any(field not in AFTER_THE_END for field in given):
            old.require(*NOT_OVER)
        changes = {field: value for field, value in given.items() if old.choices[field] != value}
        new = await _apply(services, db, by, old, changes) if changes else old
        if "repeat" in changes:
            await _pass_on(services, db, by, new, ["repeat"])
        to_come = new.plan.choices if new.options.repeat and not new.ended_at else new.choices
        differing = [field for field in given if to_come[field] != new.choices[field]]
        if not changes and not differing:
            raise Refusal(EventCause.NOTHING_TO_EDIT)
    return differing


async def edit_those_to_come(
    services: Services, by: Organiser, tournament_id: int, fields: Collection[str]
) -> None:
    """Makes the events that will repeat this one like it in these choices."""
    async with services.db.transaction() as db:
        event = await load(db, tournament_id, by.caller)
        event.require(*NOT_OVER)
        if not event.options.repeat:
            raise Refusal(EventCause.NOTHING_TO_EDIT)
        plan = event.plan.edited({field: event.choices[field] for field in fields})
        if plan != event.plan:
            await change(services, db, event.id, next_plan=codec.write(plan))
            await by.announce(db, event, News.EDITED_TO_COME, number=as_number(fields))
        await _pass_on(services, db, by, event, fields)


async def _pass_on(
    services: Services, db: Transaction, by: Organiser, event: Tournament, fields: Collection[str]
) -> None:
    """Gives these choices to the repeats that exist already, and to those that will follow them."""
    choices = {field: event.choices[field] for field in fields if field in AFTER_THE_DRAW}
    for later in await creating.made_since(db, event):
        if changes := {f: value for f, value in choices.items() if later.choices[f] != value}:
            later = await _apply(services, db, by, later, changes)
        if later.next_plan:
            await change(services, db, later.id, next_plan=codec.write(later.plan.edited(choices)))


async def _apply(
    services: Services, db: Transaction, by: Organiser, old: Tournament, changes: Choices
) -> Tournament:
    fixed = [f"`{option_name(field)}`" for field in changes if field not in AFTER_THE_DRAW]
    if fixed and old.status is not Status.OPEN:
        raise Refusal(EventCause.FIXED_BY_THE_DRAW, options=fixed)
    own, plan = Plan(old.name, old.options, old.starts_at), old.plan
    if "repeat" in changes:
        own, plan = await _from_its_date(db, old, own), await _from_its_date(db, old, plan)
    own = own.edited(changes)
    if own.options.repeat and old.options.repeat:
        plan = plan.edited({"repeat": own.options.repeat})
        next_plan = codec.write(plan) if old.next_plan or plan != own else None
    else:
        next_plan = None
    new = replace(old, name=own.name, options=own.options, starts_at=own.date, next_plan=next_plan)
    if old.status is Status.OPEN:
        to_tell = await _before_the_draw(db, old, new, services.now())
    else:
        await _keep_lengths(db, old, new)
        to_tell = await _move_deadlines(services, db, old, new)
    stored = {"name": new.name, "starts_at": new.starts_at, "next_plan": next_plan}
    await change(services, db, old.id, **stored, **asdict(new.options))
    changed = as_number([field for field, _ in new.choices.items() - old.choices.items()])
    for at in range(0, len(to_tell) or 1, NAMED_AT_ONCE):
        await by.announce(db, new, News.EDITED, to_tell[at : at + NAMED_AT_ONCE], changed)
    return new


async def _from_its_date(db: Transaction, event: Tournament, plan: Plan) -> Plan:
    """Returns the plan with its repeats counted from this event, and not from the first of all."""
    options = plan.options
    if options.repeat is None or plan.date is None:
        return plan
    first_start = last_start(options, (await club.read(db, event.server_id)).zone, plan.date)
    return replace(plan, options=replace(options, first_start=first_start, keeps_date=False))


async def _before_the_draw(
    db: Transaction, old: Tournament, new: Tournament, now: float
) -> list[int]:
    """Brings the check-in into line with the edit, and returns the players who must hear of it."""
    entries = (await overview_of(db, old)).entries
    if len(entries) > new.options.entry_limit:
        raise Refusal(EventCause.LIMIT_BELOW_ENTRIES, n=len(entries))
    if (new.starts_at, new.options.pace) == (old.starts_at, old.options.pace):
        return []
    never = float("inf")
    was, start = old.starts_at or never, new.starts_at or never
    gains_check_in = new.check_in_at is not None and old.check_in_at is None
    if entries and (start < was or gains_check_in) and start - now < CHECK_IN_SECONDS - TYPING_TIME:
        raise Refusal(EventCause.START_TOO_SOON, minutes=CHECK_IN_SECONDS // 60)
    starts_afresh = new.check_in_at is None or abs(start - was) > CHECK_IN_KEPT
    if starts_afresh:
        await tournaments.clear_check_ins(db, old.id)
    if starts_afresh or start - now > CHECK_IN_SECONDS:
        await tournaments.update(db, old.id, checking_in=False)
        await withdraw(db, old.id, News.CHECK_IN)
    if start != was:
        await tournaments.update(db, old.id, promised_start=None, held_until=None)
    return [entry.player_id for entry in entries]


async def _keep_lengths(db: Transaction, old: Tournament, new: Tournament) -> None:
    """Has each match that has opened keep its length.

    A match opens when it is paired. A league's are all paired at once, and open with their threads.
    """
    in_league = old.options.format is Format.LEAGUE
    for fixture in await fixtures_of(db, old.id):
        is_to_open = in_league and fixture.is_waiting and fixture.thread_id is None
        length = fixture.terms(old).length
        if not is_to_open and length != fixture.terms(new).length:
            await save_unseen(db, replace(fixture, kept_length=length))


async def _move_deadlines(
    services: Services, db: Transaction, old: Tournament, new: Tournament
) -> list[int]:
    """Gives open matches any time that was added, and returns the players who have lost some.

    Only a league's season can lose time. Other open matches keep the deadline that they were given.
    """
    now, before, after = services.now(), old.options.time_allowed, new.options.time_allowed
    if before is None or before == after:
        return []
    added = None if after is None else after - before
    overview = await overview_of(db, old)
    still_open = [each for each in overview.fixtures if each.is_open]
    is_shorter = added is not None and added < 0
    if is_shorter and old.options.format is not Format.LEAGUE:
        return []

    def moved(deadline: float | None) -> float | None:
        return None if deadline is None or added is None else deadline + added

    ends = filter(None, map(moved, [old.season_ends_at, *(each.deadline for each in still_open)]))
    if is_shorter and any(end < now + SEASON_NOTICE for end in ends):
        raise Refusal(EventCause.SEASON_TOO_SHORT, days=SEASON_NOTICE // DAY)
    await season.put_off(services, db, old, added or 0)
    for fixture in overview.fixtures:
        if fixture.deadline:
            # One that is decided gets the new deadline too, in case it is ever replayed.
            later = replace(fixture, deadline=moved(fixture.deadline), organiser_asked=False)
            await (save(db, later, now) if fixture.is_open else save_unseen(db, later))
    return overview.still_to_play if is_shorter else []
