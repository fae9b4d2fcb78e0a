"""The kinds of group table, and what is done alike for each: its job, and forgetting a member."""

from dataclasses import replace
from typing import Any, Protocol

from bot.app.core.services import Services
from bot.app.groups import lobbies
from bot.app.groups.chouettes.table import Chouette
from bot.app.groups.group import LOBBY_LAPSES_AFTER, Group, Stage, group_from, load, save
from bot.app.groups.teams.table import TeamGame
from bot.app.matches import loading
from bot.app.matches.due_work import LISTEN_AGAIN_SECONDS
from bot.app.matches.hooks import TableKind
from bot.app.matches.terms import GroupKind
from data.play import groups
from data.storage.database import Transaction


class GroupTableKind(TableKind[Any], Protocol):
    async def attend(self, services: Services, group: Group) -> float | None:
        """Does what has come due at a table that is playing, or returns when something will."""

    async def forget(
        self, services: Services, db: Transaction, group: Group, player_id: int
    ) -> None:
        """Takes a person out of a table that is playing, for good."""


KINDS: dict[GroupKind, GroupTableKind] = {
    GroupKind.TEAM: TeamGame(),
    GroupKind.CHOUETTE: Chouette(),
}


async def attend(services: Services, group_id: int) -> float | None:
    group = await load(services.db.reader, group_id)
    if group.stage is Stage.ENDED:
        return None
    if group.match_id is None:
        return await _lapse(services, group_id)
    table = await loading.load(services.db.reader, group.match_id)
    if table.delivery.parked and not table.match.over:
        # Its waits start again when its board is next shown.
        return None
    if not await services.can_hear(group.server_id):
        return services.now() + LISTEN_AGAIN_SECONDS
    return await KINDS[group.kind].attend(services, group)


async def _lapse(services: Services, group_id: int) -> float:
    async with services.db.transaction() as db:
        group = await load(db, group_id)
        lapses_at = (group.waiting_since or 0) + LOBBY_LAPSES_AFTER
        if group.stage is Stage.LOBBY and lapses_at <= services.now():
            await save(services, db, replace(group, stage=Stage.ENDED))
    return lapses_at


async def forget(services: Services, db: Transaction, player_id: int) -> None:
    for group in map(group_from, await groups.open_of(db, player_id)):
        if group.stage is Stage.LOBBY:
            await lobbies.leave_lobby(services, db, group, player_id)
        else:
            await KINDS[group.kind].forget(services, db, group, player_id)
