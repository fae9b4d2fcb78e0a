"""Creating an event, and the next one of a series."""

from dataclasses import asdict, replace
from secrets import token_bytes

from bot.app.core import club, settings, sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Repeated
from bot.app.core.services import Services
from bot.app.outbox import ANSWER_WITHIN
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.options import NAME_LENGTH, Choices, Options, next_start
from bot.app.tournaments.tournament import ADVANCE_EVENT, EVENT_CARD, NOT_OVER, Tournament
from bot.records.names import is_blank
from bot.rules.errors import Refusal
from data.play import tournaments
from data.storage.database import Transaction

EVENTS_AT_ONCE = 20


def tidied(given: Choices) -> Choices:
    """Returns the choices with single spaces in their names. An event's must be fit to show."""
    names = {f: " ".join(given[f].split()) for f in ("name", "series") if given.get(f) is not None}
    if "name" in names and (is_blank(names["name"]) or len(names["name"]) > NAME_LENGTH):
        raise Refusal(EventCause.EVENT_NAME, limit=NAME_LENGTH)
    return {**given, **names}


async def create(services: Services, caller: Caller, name: str, options: Options) -> int:
    names = tidied({"name": name, "series": options.series})
    name, options = names["name"], replace(options, series=names["series"])
    options.check()
    async with services.db.transaction() as db:
        await settings.settle_server(db, caller)
        # Events that the caller cannot see, and so could not cancel, are not in their way.
        others = await tournaments.latest_seen(db, sight.viewer(caller), NOT_OVER, EVENTS_AT_ONCE)
        if len(others) == EVENTS_AT_ONCE:
            raise Refusal(EventCause.TOO_MANY_EVENTS, limit=EVENTS_AT_ONCE)
        number = await _add(
            services,
            db,
            name,
            options,
            server_id=caller.server_id,
            channel_id=caller.channel_id,
            organiser_id=(await caller.person.enrol(db, caller.server_id)).id,
            request_id=caller.request_id,
            starts_at=options.first_start,
        )
    if number is None:
        raise Repeated
    return number


async def repeat(services: Services, db: Transaction, ended: Tournament) -> None:
    """Opens the next event of a tournament's series, if it has one.

    One whose card could never be posted ends the series, since its channel is gone.
    """
    # An event that was started early has used up its own date too.
    starts_at = await next_of_series(db, ended, max(services.now(), ended.plan.date or 0))
    if starts_at is None or ended.message_id is None:
        return
    await _add(
        services,
        db,
        ended.plan.name,
        ended.plan.options,
        server_id=ended.server_id,
        channel_id=ended.channel_id,
        organiser_id=ended.organiser_id,
        previous_id=ended.id,
        starts_at=starts_at,
    )


async def made_since(db: Transaction, event: Tournament) -> list[Tournament]:
    """Returns the events that repeat this one and have not ended.

    An event is repeated as it ends, so one that is not over has any only if it was reopened.
    """
    later = []
    while row := await tournaments.repeat_of(db, event.id):
        later.append(event := Tournament.of(row))
    return [each for each in later if each.status in NOT_OVER]


async def next_of_series(db: Transaction, event: Tournament, after: float) -> float | None:
    """Returns the first start of its series after this time, or None if it does not repeat."""
    plan = event.plan
    if plan.options.repeat is None or plan.options.first_start is None:
        return None
    if event.next_plan and plan.date:
        # Having been moved to an earlier day, the event still stands for its usual one.
        after = max(after, plan.date)
    return next_start(plan.options, (await club.read(db, event.server_id)).zone, after)


async def _add(
    services: Services, db: Transaction, name: str, options: Options, **values: object
) -> int | None:
    """Returns the new event's number, or None if it has been made already."""
    secret, soon = token_bytes(32), services.now() + ANSWER_WITHIN
    if number := await tournaments.create(
        db, name=name, secret=secret, **asdict(options), **values
    ):
        await EVENT_CARD.outdate(db, number, soon)
        await ADVANCE_EVENT.schedule(db, number, soon)
    return number
