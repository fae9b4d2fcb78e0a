"""Closes the ways to gain rating without playing for it."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.app.callers import Caller
from bot.app.errors import Reason
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake, Terms
from bot.app.parties import Party, Player
from bot.app.services import Services
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Event, GameWon, Played, Stalled
from bot.rules.match import Seat
from data import conduct, matches
from data.database import Reader, Transaction

DAY = 86400
FREE_WALKOUT_EVERY = 30 * DAY
BARRED_FOR = DAY
UNRATED_AFTER_FORGETTING = DAY


def stake_of(terms: Terms, events: list[Event]) -> Stake:
    """A result counts on the leaderboard only if both sides made a play."""
    both_played = len({event.seat for event in events if isinstance(event, Played)}) == 2
    return terms.stake if both_played else Stake.NOTHING


def walked_out(terms: Terms, events: list[Event]) -> Seat | None:
    """Who ended a rated match by timing out or resigning before their own first play."""
    match events[-2:]:
        case [Stalled(seat), _]:
            loser = seat
        case [GameWon(seat, ending=Ending.RESIGNED | Ending.TIMED_OUT | Ending.ABANDONED), _]:
            loser = seat.other
        case _:
            return None
    played = any(isinstance(event, Played) and event.seat is loser for event in events)
    return loser if terms.rated and not played else None


async def note_walkout(db: Transaction, table: Table, events: list[Event], now: float) -> None:
    """Such a match costs no rating, so doing it often would be a way to choose one's dice."""
    if (seat := walked_out(table.terms, events)) is not None:
        player_id = table.sides[seat].id
        last = await conduct.walked_out_at(db, player_id)
        again = last is not None and now - last < FREE_WALKOUT_EVERY
        await conduct.note_walkout(db, player_id, now, now + BARRED_FOR if again else 0)


async def check_not_barred(db: Reader, terms: Terms, side: Party, now: float) -> None:
    if terms.rated and (until := await conduct.barred_until(db, side.id)) > now:
        raise Refusal(Reason.BARRED, player=side, when=datetime.fromtimestamp(until, UTC))


def note_forgotten(services: Services, server_id: int, user_id: int) -> None:
    """Otherwise a friend could lose, start again at 1500 and lose again.

    It is kept in memory alone, since the person has asked that nothing be stored.
    """
    now = services.now()
    services.forgotten = {who: until for who, until in services.forgotten.items() if until > now}
    services.forgotten[server_id, user_id] = now + UNRATED_AFTER_FORGETTING


def terms_for(services: Services, server_id: int, terms: Terms, *sides: Party | None) -> Terms:
    """The terms, made unrated if one of the sides has just been forgotten."""
    keys = [(server_id, side.user_id) for side in sides if isinstance(side, Player)]
    just_forgotten = any(services.forgotten.get(key, 0) > services.now() for key in keys)
    return replace(terms, rated=False) if just_forgotten else terms


async def note_help(services: Services, caller: Caller, match_id: int | None = None) -> None:
    """The engine has advised the caller: in this match, or else on a position of their choosing,
    which could be from any of their open unrated matches."""
    if player := await caller.player(services.db.reader):
        found = await matches.open_of(services.db.reader, player.id)
        helped = [m.row.id for m in found if not m.row.rated and match_id in (None, m.row.id)]
        if helped:
            async with services.db.transaction() as db:
                for number in helped:
                    await conduct.note_help(db, number, player.id)
