"""Who is shown a match, an event or a group table: its channel's viewers, and its players.

A public thread counts as its channel. Loading one thing for a caller goes through `require`, and
a list is read for a `viewer`. Whatever will be posted for all to read is read for the `audience`.
"""

import json
from collections.abc import Iterable

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.rules.errors import Refusal
from data.club import sight
from data.club.sight import Kind, Viewer
from data.storage.database import Reader, Transaction


def viewer(caller: Caller) -> Viewer:
    """Returns the viewer of a reply that only the caller sees."""
    return Viewer(caller.server_id, caller.user_id, _with_here(caller, caller.viewable))


def audience(caller: Caller) -> Viewer:
    """Returns the viewer of a reply that everyone in the caller's channel sees."""
    return Viewer(caller.server_id, None, _with_here(caller, caller.viewable_by_all_here))


def _with_here(caller: Caller, channel_ids: Iterable[int]) -> str:
    above = [caller.parent_id] if caller.parent_id else []
    return json.dumps([caller.channel_id, *above, *channel_ids])


async def seen_among(db: Reader, caller: Caller, kind: Kind, ids: Iterable[int]) -> set[int]:
    return await sight.seen_among(db, viewer(caller), kind, ids)


async def require(db: Reader, caller: Caller, kind: Kind, row_id: int, channel_id: int) -> None:
    """Refuses something that the caller is not shown. In its own channel this costs nothing."""
    if channel_id != caller.channel_id and not await seen_among(db, caller, kind, [row_id]):
        raise Refusal(Cause.OUT_OF_SIGHT)


async def is_for_all_here(db: Reader, caller: Caller, kind: Kind, row_id: int) -> bool:
    return bool(await sight.seen_among(db, audience(caller), kind, [row_id]))


async def require_for_all_here(db: Reader, caller: Caller, match_id: int) -> None:
    """Refuses to post a match before people who might not be shown it if they asked."""
    if not await is_for_all_here(db, caller, "matches", match_id):
        raise Refusal(Cause.NOT_FOR_ALL_HERE)


async def note_thread(db: Transaction, caller: Caller) -> None:
    """Call when a game is put in the caller's channel, in case that is a public thread."""
    if caller.parent_id:
        await sight.add_thread(db, caller.server_id, caller.channel_id, caller.parent_id)
