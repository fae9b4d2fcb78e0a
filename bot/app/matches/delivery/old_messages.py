"""Messages that no longer show how things stand, and wait to be rewritten or deleted."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.delivery.update import begins_another_game
from bot.app.matches.table import BoardRef, OldBoard, Table
from bot.rules.events import Event, GameBegan, Readied, evolve


class FinalBoard(NamedTuple):
    """A game of a match, as it ended."""

    table: Table
    events: list[Event]


async def subject_of(
    services: Services, old: OldBoard
) -> tuple[Table | Challenge, FinalBoard | None]:
    """Returns the match or challenge that the message is about, and any game that ended on it."""
    found = await loading.stored(services.db.reader, old.match_id)
    if found.row.state is None:
        return Challenge.of(found), None
    table = loading.table_from(found)
    return table, await final_board(services, table, old.from_seq, old.to_seq)


async def final_board(
    services: Services, table: Table, from_seq: int, to_seq: int
) -> FinalBoard | None:
    """Returns the first game to end after `from_seq`, if the next had begun by `to_seq`."""
    db, so_far = services.db.reader, replace(table, seq=to_seq, whole_log=None)
    later = await loading.events_of(db, so_far, after=from_seq) if from_seq else []
    if not begins_another_game(later):
        return None
    end = next(at for at, event in enumerate(later) if isinstance(event, GameBegan))
    events = await loading.events_of(db, replace(so_far, seq=from_seq)) + later[:end]
    events = [event for event in events if not isinstance(event, Readied)]
    match = reduce(evolve, events, table.terms.start)
    return FinalBoard(replace(table, match=match), events)


async def is_stray(services: Services, tapped: BoardRef, where: Where, message_id: int) -> bool:
    """Returns whether a message is neither a match's live one nor one that has become a final
    board.
    """
    table = await loading.load(services.db.reader, tapped.match_id)
    is_behind = table.delivery.behind is not None
    if is_behind or table.place.where != where or message_id == table.link.message_id:
        return False
    return await final_board(services, table, tapped.seq, table.seq) is None
