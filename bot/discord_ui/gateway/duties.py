"""The list of background work."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.app.matches import alarms, open_games
from bot.app.matches.delivery import receipts
from bot.app.ranking import recounting
from bot.app.servers import membership
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.app.study import progress_notes, replays, reviews
from bot.discord_ui.gateway.background import Duty
from bot.discord_ui.posting.progress_notes import correct
from bot.discord_ui.posting.tables.boards import Boards


def duties(
    services: Services, boards: Boards, can_hear: Callable[[int], Awaitable[bool]]
) -> list[Duty[Any]]:
    async def behind(shards: Shards) -> list[int]:
        found = await receipts.behind(services, shards)
        return [match_id for match_id in found if not boards.lock(match_id).locked()]

    async def show(match_id: int) -> None:
        await boards.show(await open_games.numbered(services, match_id))

    set_aside = partial(alarms.set_aside, services)
    return [
        Duty("show match", behind, show, set_aside),
        Duty(
            "attend to match",
            partial(alarms.due, services),
            partial(boards.attend, can_hear),
            set_aside,
        ),
        Duty("tidy", boards.old.due, boards.old.tidy_queued, at_once=4),
        Duty(
            "recount season",
            partial(recounting.due, services),
            partial(recounting.recount, services),
            at_once=2,
        ),
        Duty(
            "erase server",
            partial(membership.long_removed, services),
            partial(membership.erase, services),
            at_once=1,
        ),
        Duty(
            "erase review",
            partial(reviews.expired, services),
            partial(reviews.erase, services),
            at_once=1,
        ),
        Duty(
            "erase upload",
            partial(replays.expired, services),
            partial(replays.erase, services),
            at_once=1,
        ),
        Duty(
            "correct progress note",
            partial(progress_notes.left, services),
            partial(correct, services),
            partial(progress_notes.put_off, services),
        ),
    ]
