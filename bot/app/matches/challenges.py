"""From a challenge to the opening roll."""

from dataclasses import dataclass, replace

from bot.app.callers import Caller, Person
from bot.app.errors import Reason, addressed_to
from bot.app.matches import computer, lifecycle, loading, saving
from bot.app.matches.delivery import SHRINK_WITHIN
from bot.app.matches.table import Place, Seed, Status, Table
from bot.app.matches.terms import Terms
from bot.app.parties import Computer, Party, Player, party_from
from bot.app.ranking import fair_play
from bot.app.servers.server import Server
from bot.app.services import Services
from bot.engine import sage
from bot.engine.opponent import Strength
from bot.engine.workers import Priority
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
from data import matches, old_boards, players, servers
from data.database import Reader, Transaction
from data.matches import Stored
from data.old_boards import OldBoard

LAPSES_AFTER = 24 * 3600


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    status: Status
    terms: Terms
    place: Place
    challenger: Party
    opponent: Party | None
    """None while anyone may accept."""
    seed: Seed
    lapses_at: float
    message_id: int | None = None

    @classmethod
    def of(cls, found: Stored) -> "Challenge":
        row = found.row
        return cls(
            row.id,
            Status(row.status),
            loading.terms_from(row),
            loading.place_from(found),
            party_from(found.challenger),
            party_from(found.opponent) if found.opponent else None,
            Seed(row.secret),
            row.touched_at + LAPSES_AFTER,
            row.message_id,
        )

    @classmethod
    def from_table(cls, table: Table) -> "Challenge":
        """The accepted challenge that a table began as."""
        return cls(table.id, Status.PLAYING, table.terms, table.place, *table.sides, table.seed, 0)


async def load(db: Reader, match_id: int, caller: Caller | None = None) -> Challenge:
    return Challenge.of(await loading.stored(db, match_id, caller))


async def offer(
    services: Services, caller: Caller, opponent: Person | Strength | None, terms: Terms
) -> Challenge:
    """A challenge to the computer is unrated and untimed, and its challenger accepts it."""
    if isinstance(opponent, Strength):
        terms = replace(terms, rated=False, clock=Pace.NONE)
        await services.engine.run(Priority.MOVE, sage.warm_up)
    elif opponent and opponent.user_id == caller.user_id:
        raise Refusal(Reason.CHALLENGE_SELF)
    async with services.db.transaction() as db:
        challenger = await caller.person.enrol(db, caller.server_id)
        invited: Party | None = None
        if isinstance(opponent, Strength):
            invited = party_from(await players.computer(db, caller.server_id, opponent))
        elif opponent:
            invited = await opponent.enrol(db, caller.server_id)
        with addressed_to(caller.user_id):
            for side in (challenger, invited):
                if side and await matches.is_seated(db, caller.channel_id, side.id):
                    raise Refusal(Reason.THEY_ARE_PLAYING, player=side)
        terms = await _allowed(services, db, caller, terms, challenger, invited)
        place = Place(Server.from_row(await servers.get(db, caller.server_id)), caller.channel_id)
        sides, seed, now = (challenger, invited), Seed(), services.now()
        lapses_at = now + LAPSES_AFTER
        number = await saving.create(
            db, terms, sides, place, seed, now, lapses_at, caller.request_id
        )
        return Challenge(number, Status.OFFERED, terms, place, *sides, seed, lapses_at)


async def rematch(services: Services, caller: Caller, match_id: int) -> Challenge:
    """Challenge the other player of a match again, or find that they have just done so."""
    table = await loading.load(services.db.reader, match_id, caller)
    other = table.sides[table.seat_of(caller).other]
    if isinstance(other, Computer):
        return await offer(services, caller, other.strength, table.terms)
    if not isinstance(other, Player):
        raise Refusal(Reason.GONE)
    latest = await loading.latest_here(services.db.reader, caller)
    if latest and (waiting := Challenge.of(latest)).status is Status.OFFERED:
        if waiting.challenger.id == other.id and waiting.terms == table.terms:
            return waiting
        if waiting.opponent and waiting.opponent.id == other.id:
            raise Refusal(Reason.ALREADY_CHALLENGED, player=other)
    invited = Person(other.user_id, other.name, other.username)
    return await offer(services, caller, invited, table.terms)


async def posted(services: Services, challenge: Challenge, message_id: int) -> None:
    """Note the message that shows a challenge, to take its buttons away when it lapses."""
    async with services.db.transaction() as db:
        if (await load(db, challenge.id)).status is Status.OFFERED:
            await matches.update(db, challenge.id, message_id=message_id)


async def accept(
    services: Services, caller: Caller, match_id: int, message_id: int | None
) -> Table:
    """The challenge's message ID goes into the dice: nobody knew it when the secret was drawn."""
    async with services.db.transaction() as db:
        challenge = await _answerable(db, caller, match_id, services.now())
        opponent = challenge.opponent
        if not isinstance(opponent, Computer):
            if challenge.challenger.includes(caller.user_id):
                raise Refusal(Reason.OWN_CHALLENGE)
            _check_invited(challenge, caller)
            opponent = await caller.person.enrol(db, caller.server_id)
        terms = await _allowed(
            services, db, caller, challenge.terms, opponent, challenge.challenger
        )
        with addressed_to(caller.user_id):
            table = await lifecycle.begin(
                services,
                db,
                terms,
                (challenge.challenger, opponent),
                challenge.place,
                replace(challenge.seed, mix=str(message_id or "")),
                match_id=match_id,
                message_id=message_id,
                request_id=caller.request_id,
            )
    return await computer.take_turns(services, table)


async def decline(services: Services, caller: Caller, match_id: int) -> Challenge:
    """From the challenger, this withdraws the challenge."""
    async with services.db.transaction() as db:
        now = services.now()
        challenge = await _answerable(db, caller, match_id, now)
        if challenge.challenger.includes(caller.user_id):
            return await close(db, challenge, Status.WITHDRAWN, now + SHRINK_WITHIN)
        if challenge.opponent is None:
            raise Refusal(Reason.OPEN_CHALLENGE)
        _check_invited(challenge, caller)
        return await close(db, challenge, Status.DECLINED, now + SHRINK_WITHIN)


async def withdraw(services: Services, caller: Caller, match_id: int) -> Challenge:
    challenger = (await load(services.db.reader, match_id, caller)).challenger
    if not challenger.includes(caller.user_id):
        raise Refusal(Reason.ONLY_CHALLENGER, player=challenger)
    return await decline(services, caller, match_id)


async def close(db: Transaction, challenge: Challenge, status: Status, tell_by: float) -> Challenge:
    """Its message is rewritten at `tell_by`, unless the caller does that first."""
    if challenge.message_id:
        message = OldBoard(challenge.message_id, challenge.id, challenge.place.channel_id, 0, 0)
        await old_boards.add(db, [message], tell_by)
    await matches.update(db, challenge.id, status=status, due_at=None)
    return replace(challenge, status=status)


async def _allowed(
    services: Services, db: Reader, caller: Caller, terms: Terms, *sides: Party | None
) -> Terms:
    """The terms on which these sides may play."""
    for side in filter(None, sides):
        await fair_play.check_not_barred(db, terms, side, services.now())
    return fair_play.terms_for(services, caller.server_id, terms, *sides)


async def _answerable(db: Reader, caller: Caller, match_id: int, now: float) -> Challenge:
    challenge = await load(db, match_id, caller)
    if challenge.status in (Status.PLAYING, Status.FINISHED):
        raise Refusal(Reason.CHALLENGE_TAKEN)
    if challenge.status in (Status.DECLINED, Status.WITHDRAWN):
        raise Refusal(Reason.CHALLENGE_CLOSED)
    if challenge.status is Status.LAPSED or now >= challenge.lapses_at:
        raise Refusal(Reason.CHALLENGE_LAPSED)
    return challenge


def _check_invited(challenge: Challenge, caller: Caller) -> None:
    if challenge.opponent and not challenge.opponent.includes(caller.user_id):
        raise Refusal(Reason.NOT_YOUR_CHALLENGE, player=challenge.opponent)
