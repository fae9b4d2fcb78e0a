"""Closes the ways to gain rating without playing for it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party, Player
from bot.app.core.services import Services
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake, Terms
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Event, GameWon, Played, Stalled
from bot.rules.match import Seat
from data.club import players, traces
from data.play import matches
from data.storage.database import Reader, Transaction

DAY = 86400
FREE_WALKOUT_EVERY = 30 * DAY
BARRED_FOR = DAY
UNRATED_AFTER_FORGETTING = DAY


def both_played(events: list[Event]) -> bool:
    return len({event.seat for event in events if isinstance(event, Played)}) == 2


def stake_of(table: Table, events: list[Event]) -> Stake:
    """A result counts on the leaderboard only if both sides made a play, or vouch for it."""
    return table.terms.stake if table.is_elsewhere or both_played(events) else Stake.NOTHING


def walked_out(table: Table, events: list[Event]) -> Seat | None:
    """Returns who ended a rated match, by timing out or resigning, before it could count."""
    if not table.terms.rated or table.terms.event or both_played(events):
        return None
    match events[-2:]:
        case [Stalled(seat), _]:
            return seat
        case [GameWon(seat, ending=ending), _] if ending not in (Ending.LEFT, Ending.AWARDED):
            return seat.other
    return None


async def note_walkout(
    services: Services, db: Transaction, table: Table, events: list[Event]
) -> None:
    """Notes a walkout. It costs no rating, so doing it often would be a way to pick one's dice."""
    if (seat := walked_out(table, events)) is not None:
        player_id, now = table.sides[seat].id, services.now()
        last = await players.walked_out_at(db, player_id)
        again = last is not None and now - last < FREE_WALKOUT_EVERY
        until = now + BARRED_FOR if again else 0
        await players.update(db, player_id, walked_out_at=now, barred_until=until)


async def allowed_terms(
    services: Services, db: Reader, server_id: int, terms: Terms, sides: Iterable[Party | None]
) -> Terms:
    """Refuses rated terms to a barred player, and makes them unrated for one just forgotten."""
    now, people = services.now(), [side for side in sides if isinstance(side, Player)]
    for player in people if terms.rated else ():
        if (until := await players.barred_until(db, player.id)) > now:
            raise Refusal(Cause.BARRED, player=player, when=datetime.fromtimestamp(until, UTC))
    return await unrated_if_forgotten(services, db, server_id, terms, people)


async def unrated_if_forgotten(
    services: Services, db: Reader, server_id: int, terms: Terms, sides: Iterable[Party]
) -> Terms:
    for user_id in (user_id for side in sides for user_id in side.user_ids):
        if terms.rated and await traces.plays_unrated(db, server_id, user_id, services.now()):
            return replace(terms, rated=False)
    return terms


async def note_help(services: Services, caller: Caller, match_id: int | None = None) -> None:
    """The engine has advised the caller: in this match, or else on a position of their choosing,
    which could be from any of their open unrated matches."""
    for player_id in (await players.of_user(services.db.reader, caller.user_id)).values():
        found = await matches.open_of(services.db.reader, player_id)
        if helped := [m.row.id for m in found if not m.row.rated and match_id in (None, m.row.id)]:
            async with services.db.transaction() as db:
                for number in helped:
                    await players.note_help(db, number, player_id)
