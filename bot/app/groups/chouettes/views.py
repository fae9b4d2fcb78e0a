"""What a chouette's board shows beside the position, and whom it pings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app.core import codec
from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.group import ATTEND_GROUP, Group, Stage, load, of_match, save_unseen
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import Table
from bot.groups.chouette.game import Game
from bot.rules.match import Seat
from data.play import chouettes
from data.storage.database import Transaction


@dataclass(frozen=True, slots=True)
class ChouetteView:
    group: Group
    sitting: Sitting
    table: Table
    game: Game
    number: int
    parties: dict[int, Party]
    totals: list[tuple[int, int]]
    """Once the game has ended: each player's points so far, the best first."""
    next_commitment: str
    to_ping: list[int]

    @property
    def is_latest(self) -> bool:
        return self.group.match_id == self.table.id


async def view_of(services: Services, table: Table) -> ChouetteView:
    db, totals, next_commitment = services.db.reader, [], ""
    if ended := await chouettes.game(db, table.id):
        group, number = await load(db, ended["group_id"]), ended["number"]
        sitting, game = Sitting.of(group), codec.read(ended["stakes"], Game)
        totals = await chouettes.totals(db, group.id, number)
        next_commitment = ended["next_commitment"]
    else:
        group = await of_match(db, table.id)
        sitting = Sitting.of(group)
        assert sitting.game is not None
        game, number = sitting.game, sitting.number
    people = {*game.players, *sitting.order, *dict(totals)}
    parties = await parties_by_id(db, group.server_id, people)
    view = ChouetteView(group, sitting, table, game, number, parties, totals, next_commitment, [])
    return replace(view, to_ping=_to_ping(services, view))


def _to_ping(services: Services, view: ChouetteView) -> list[int]:
    """Those who must act: at once if they are away, or later if they have done nothing since."""
    group, sitting, table, attention = view.group, view.sitting, view.table, services[Attention]
    if not view.is_latest or group.stage is Stage.ENDED:
        return []
    awaited = [
        user for each in sitting.awaited(table.match) for user in view.parties[each].user_ids
    ]
    if group.waiting_for != sitting.step:
        return [user for user in awaited if not attention.is_present(table, user)]
    waited = services.now() - (group.waiting_since or 0)
    return [u for u in awaited if sitting.is_calling and attention.seconds_away(table, u) >= waited]


class Chouette:
    async def view(self, services: Services, update: Update, asked_for: bool) -> ChouetteView:
        return await view_of(services, update.table)

    async def shown(
        self,
        services: Services,
        db: Transaction,
        table: Table,
        view: ChouetteView,
        sides: Sequence[Seat],
    ) -> Table:
        """A wait starts when its board arrives, and again after the channel was closed."""
        if not view.is_latest:
            return table
        now = services.now()
        group = replace(await load(db, view.group.id), shown_at=now)
        sitting = Sitting.of(group)
        if view.sitting.is_calling:
            sitting = replace(sitting, is_calling=False)
        is_new = group.waiting_for != sitting.step or table.delivery.parked
        if is_new and sitting.step == view.sitting.step and group.stage is Stage.PLAYING:
            group = replace(group, waiting_for=sitting.step, waiting_since=now, countdown_since=now)
            await ATTEND_GROUP.schedule(db, group.id, now)
            if view.to_ping:
                sitting = replace(sitting, called_at_step=sitting.step)
        await save_unseen(db, sitting.stored_in(group))
        return table
