"""A person has one game in a channel, so that a typed command can only mean that one."""

from collections.abc import Iterable

from bot.app.errors import Reason
from bot.app.parties import Party, Player
from bot.app.servers.server import Link, Where
from bot.rules.errors import Refusal
from data import matches
from data.database import Reader, Transaction


async def objection(
    db: Reader, where: Where, sides: Iterable[Party | None], asker_id: int | None = None
) -> Refusal | None:
    """Why these sides cannot begin here, if one has a game here. The asker's own comes first."""
    people = [side for side in sides if isinstance(side, Player)]
    for player in sorted(people, key=lambda player: player.user_id != asker_id):
        if found := await matches.open_in(db, *where, player.user_id):
            own = player.user_id == asker_id
            cause = Reason.YOU_ARE_PLAYING if own else Reason.THEY_ARE_PLAYING
            return Refusal(cause, player=player, link=Link(where, found.row.message_id))
    return None


async def take(
    db: Transaction,
    match_id: int,
    where: Where,
    sides: tuple[Party, Party],
    asker_id: int | None = None,
) -> None:
    if refusal := await objection(db, where, sides, asker_id):
        raise refusal
    for side in sides:
        if isinstance(side, Player):
            await matches.seat(db, match_id, where.channel_id, side.id)
