"""A match that has been offered, and has not begun."""

from dataclasses import dataclass, replace

from bot.app.core.callers import Caller
from bot.app.core.parties import Namesakes, Party, party_from
from bot.app.core.places import Link
from bot.app.matches import loading
from bot.app.matches.table import ATTEND_MATCH, OldBoard, Place, Seed, Status
from bot.app.matches.terms import Terms
from bot.app.outbox import OneOff
from bot.rules.clock import LIVE_PACES
from bot.rules.rating import START_RATING, whole
from data.jobs import Subject
from data.play import matches
from data.play.matches import Stored
from data.storage.database import Reader, Transaction

LAPSES_AFTER = 24 * 3600
READY_WITHIN = 5 * 60

CHALLENGE_POST = OneOff("challenge", Subject.MATCH, by_token=True)
"""It posts a challenge as it stands, in place of any earlier message, and so can ping."""


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    status: Status
    terms: Terms
    place: Place
    challenger: Party
    opponent: Party | None
    """This is None while anyone may accept."""
    seed: Seed
    lapses_at: float
    message_id: int | None = None
    rating: int = whole(START_RATING)
    """This is the challenger's rating, while the challenge is waiting."""
    awaits_ready: bool = False
    """Whether it was accepted while its challenger was away, so that they must press Ready."""
    holiday_until: float = 0
    """If the challenger is on a holiday that would stop their clock, this is its end."""

    @classmethod
    def of(cls, found: Stored) -> "Challenge":
        row, challenger = found.row, party_from(found.challenger)
        opponent = party_from(found.opponent) if found.opponent else None
        namesakes, terms = Namesakes((challenger, opponent)), loading.terms_from(row)
        is_held = row.challenger_holiday_until > row.touched_at and terms.clock not in LIVE_PACES
        return cls(
            row.id,
            Status(row.status),
            terms,
            loading.place_from(found),
            namesakes.mark(challenger),
            namesakes.mark(opponent) if opponent else None,
            loading.seed_from(row),
            row.accepted_at + READY_WITHIN if row.accepted_at else row.touched_at + LAPSES_AFTER,
            row.message_id,
            whole(found.challenger_rating or START_RATING),
            row.accepted_at is not None,
            row.challenger_holiday_until if is_held else 0,
        )

    @property
    def link(self) -> Link:
        return Link(self.place.where, self.message_id)


async def load_challenge(db: Reader, match_id: int, caller: Caller | None = None) -> Challenge:
    return Challenge.of(await loading.stored(db, match_id, caller))


async def challenges_of(db: Reader, player_id: int) -> list[Challenge]:
    """Returns the open challenges that a player has made or been sent."""
    return [Challenge.of(found) for found in await matches.offered_with(db, player_id)]


async def close(db: Transaction, challenge: Challenge, status: Status, tell_by: float) -> Challenge:
    await rewrite_message(db, challenge, tell_by)
    if challenge.awaits_ready and status is Status.LAPSED:
        await CHALLENGE_POST.post(db, challenge.id, {}, tell_by)
    await matches.update(db, challenge.id, status=status)
    await ATTEND_MATCH.schedule(db, challenge.id, None)
    return replace(challenge, status=status)


async def rewrite_message(db: Transaction, challenge: Challenge, due_at: float) -> None:
    """Has a job bring it up to date, in case the request at hand does not."""
    if challenge.message_id:
        message = OldBoard(challenge.message_id, challenge.id, challenge.place.channel_id, 0, 0)
        await message.queue(db, due_at)
