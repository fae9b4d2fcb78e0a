"""From a challenge to the opening roll."""

import logging
import secrets
from dataclasses import asdict, dataclass, replace

from bot.app import play, tables
from bot.app.club import Caller, Club, Person
from bot.app.delivery import SHRINK_WITHIN, retire_board
from bot.app.errors import Reason, Repeated
from bot.app.tables import Booking, Status, Table
from bot.app.terms import Terms
from bot.engine import sage
from bot.engine.opponent import Strength
from bot.engine.workers import Priority
from bot.rules import referee
from bot.rules.clock import Pace
from bot.rules.dice import commitment
from bot.rules.errors import Refusal
from bot.rules.match import Match
from data import matches, players
from data.database import Connection
from data.players import Player

LAPSES_AFTER = 24 * 3600

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Challenge(Booking):
    challenger: Player
    opponent: Player | None
    """None while anyone may accept."""

    @property
    def commitment(self) -> str:
        return commitment(self.row.secret)

    @property
    def lapses_at(self) -> float:
        return self.row.touched_at + LAPSES_AFTER


async def load(db: Connection, match_id: int, caller: Caller | None = None) -> Challenge:
    return Challenge(*await tables.stored(db, match_id, caller))


async def offer(
    club: Club, caller: Caller, opponent: Person | Strength | None, terms: Terms
) -> Challenge:
    """A challenge to the computer is unrated and untimed, and its challenger accepts it."""
    if isinstance(opponent, Strength):
        terms = replace(terms, rated=False, clock=Pace.NONE)
        await club.engine.run(Priority.MOVE, sage.warm_up)
    elif opponent and opponent.user_id == caller.person.user_id:
        raise Refusal(Reason.CHALLENGE_SELF)
    async with club.db.transaction() as db:
        challenger = await caller.person.enrol(db, caller.server_id)
        invited = None
        if isinstance(opponent, Strength):
            invited = await players.computer(db, caller.server_id, opponent)
        elif opponent:
            invited = await opponent.enrol(db, caller.server_id)
        for player in (challenger, invited):
            if player and await matches.is_seated(db, caller.channel_id, player.id):
                raise _already_playing(player, caller)
        match_id = await matches.create(
            db,
            server_id=caller.server_id,
            channel_id=caller.channel_id,
            challenger_id=challenger.id,
            opponent_id=invited.id if invited else None,
            secret=secrets.token_bytes(32),
            request_id=caller.request_id,
            touched_at=club.now(),
            due_at=club.now() + LAPSES_AFTER,
            **asdict(terms),
        )
        if match_id is None:
            raise Repeated
        return await load(db, match_id)


async def rematch(club: Club, caller: Caller, match_id: int) -> Challenge:
    """Challenge the other player of a match again, or find that they have just done so."""
    table = await tables.load(club.db.reader, match_id, caller)
    other = table.players[table.seat_of(caller).other]
    if other.computer:
        return await offer(club, caller, Strength(other.computer), table.terms)
    if other.user_id is None:
        raise Refusal(Reason.GONE)
    latest = await tables.latest_here(club.db.reader, caller)
    if latest and latest.row.status == Status.OFFERED:
        waiting = Challenge(*latest)
        if waiting.challenger.id == other.id and waiting.terms == table.terms:
            return waiting
        if waiting.opponent and waiting.opponent.id == other.id:
            raise Refusal(Reason.ALREADY_CHALLENGED, player=other)
    return await offer(club, caller, Person(other.user_id, other.name, other.username), table.terms)


async def posted(club: Club, challenge: Challenge, message_id: int) -> None:
    """Note the message that shows a challenge, to take its buttons away when it lapses."""
    async with club.db.transaction() as db:
        current = await load(db, challenge.id)
        if current.row.status == Status.OFFERED:
            await current.updated(db, message_id=message_id)


async def accept(club: Club, caller: Caller, match_id: int, message_id: int | None) -> Table:
    """The challenge's message ID goes into the dice: nobody knew it when the secret was drawn."""
    async with club.db.transaction() as db:
        challenge = await _answerable(db, caller, match_id, club.now())
        opponent = challenge.opponent
        if opponent is None or not opponent.computer:
            if challenge.challenger.user_id == caller.person.user_id:
                raise Refusal(Reason.OWN_CHALLENGE)
            _check_invited(challenge, caller)
            opponent = await caller.person.enrol(db, caller.server_id)
        for player in (opponent, challenge.challenger):
            if not await matches.seat(db, match_id, challenge.row.channel_id, player):
                raise _already_playing(player, caller)
        await matches.update(db, match_id, opponent_id=opponent.id)
        row = (await challenge.updated(db, mix=str(message_id or ""), message_id=message_id)).row
        table = Table(row, challenge.server, (challenge.challenger, opponent), Match())
        match, events = referee.begin(row.length, bool(row.cube), table.dice)
        logger.info("match %d began", match_id)
        return await play.store(db, table, match, events, club.now(), caller.request_id)


async def decline(club: Club, caller: Caller, match_id: int) -> Challenge:
    """From the challenger, this withdraws the challenge."""
    async with club.db.transaction() as db:
        challenge = await _answerable(db, caller, match_id, club.now())
        if challenge.challenger.user_id == caller.person.user_id:
            return await close(db, challenge, Status.WITHDRAWN, club.now() + SHRINK_WITHIN)
        if challenge.opponent is None:
            raise Refusal(Reason.OPEN_CHALLENGE)
        _check_invited(challenge, caller)
        return await close(db, challenge, Status.DECLINED, club.now() + SHRINK_WITHIN)


async def withdraw(club: Club, caller: Caller, match_id: int) -> Challenge:
    challenger = (await load(club.db.reader, match_id, caller)).challenger
    if challenger.user_id != caller.person.user_id:
        raise Refusal(Reason.ONLY_CHALLENGER, player=challenger)
    return await decline(club, caller, match_id)


async def close(db: Connection, challenge: Challenge, status: Status, tell_by: float) -> Challenge:
    await retire_board(db, challenge, 0, tell_by)
    return await challenge.updated(db, status=status, due_at=None)


async def _answerable(db: Connection, caller: Caller, match_id: int, now: float) -> Challenge:
    challenge = await load(db, match_id, caller)
    status = challenge.row.status
    if status in (Status.PLAYING, Status.FINISHED):
        raise Refusal(Reason.CHALLENGE_TAKEN)
    if status in (Status.DECLINED, Status.WITHDRAWN):
        raise Refusal(Reason.CHALLENGE_CLOSED)
    if status == Status.LAPSED or now >= challenge.lapses_at:
        raise Refusal(Reason.CHALLENGE_LAPSED)
    return challenge


def _check_invited(challenge: Challenge, caller: Caller) -> None:
    if challenge.opponent and challenge.opponent.user_id != caller.person.user_id:
        raise Refusal(Reason.NOT_YOUR_CHALLENGE, player=challenge.opponent)


def _already_playing(player: Player, caller: Caller) -> Refusal:
    mine = player.user_id == caller.person.user_id
    return Refusal(Reason.YOU_ARE_PLAYING if mine else Reason.THEY_ARE_PLAYING, player=player)
