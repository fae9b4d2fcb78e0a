"""Taking a person out of every group table."""

from bot.app.core.services import Services
from bot.app.groups import lobbies
from bot.app.groups.chouettes import joining as chouettes
from bot.app.groups.group import Stage, group_from
from bot.app.groups.teams import joining as teams
from bot.app.matches.terms import GroupKind
from data.play import groups
from data.storage.database import Transaction


async def forget(services: Services, db: Transaction, player_id: int) -> None:
    for group in map(group_from, await groups.open_of(db, player_id)):
        if group.stage is Stage.LOBBY:
            await lobbies.leave_lobby(services, db, group, player_id)
        elif group.kind is GroupKind.CHOUETTE:
            await chouettes.forget(services, db, group, player_id)
        else:
            await groups.remove_member(db, group.id, player_id)
            await teams.after_leaving(services, db, group, player_id)
    await groups.erase_player(db, player_id)
