"""What comes due for a group table with time: a lobby's lapse, a vote's close or a wait's end."""

from dataclasses import replace

from bot.app.core.services import Services
from bot.app.groups.chouettes import deadlines
from bot.app.groups.group import LOBBY_LAPSES_AFTER, Stage, load, save
from bot.app.groups.teams import voting
from bot.app.matches import loading
from bot.app.matches.alarms import LISTEN_AGAIN_SECONDS
from bot.app.matches.terms import GroupKind

_ATTEND = {GroupKind.TEAM: voting.attend, GroupKind.CHOUETTE: deadlines.attend}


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
    return await _ATTEND[group.kind](services, group)


async def _lapse(services: Services, group_id: int) -> float:
    async with services.db.transaction() as db:
        group = await load(db, group_id)
        lapses_at = (group.waiting_since or 0) + LOBBY_LAPSES_AFTER
        if group.stage is Stage.LOBBY and lapses_at <= services.now():
            await save(services, db, replace(group, stage=Stage.ENDED))
    return lapses_at
