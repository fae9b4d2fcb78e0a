"""The end of a chouette's game, and its score sheet."""

from dataclasses import replace
from secrets import token_bytes
from typing import NamedTuple

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.group import Stage, load, of_match, save
from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.groups.chouette.game import BOX, FEWEST_PLAYERS, Game, Role
from bot.rules.dice import commitment
from bot.rules.match import Seat
from data.play import chouettes, groups
from data.storage.database import Transaction


class ScoreLine(NamedTuple):
    game: int
    player: Party
    role: str
    cube: int | None
    points: int


async def ended(services: Services, db: Transaction, table: Table) -> None:
    if table.terms.group is not GroupKind.CHOUETTE:
        return
    group = await of_match(db, table.id)
    sitting, secret = Sitting.of(group), token_bytes(32)
    assert sitting.game is not None
    if not (game := sitting.game).over:
        game, sitting = _cut_short(game, table.match.winner), replace(sitting, reports=())
    roles = [Role.CAPTAIN, *[Role.CREW] * len(game.stakes)]
    scores: list[chouettes.Score] = [(game.box, Role.BOX, None, game.points[game.box])]
    scores += [
        (s.player, r, s.value, s.points or 0) for s, r in zip(game.stakes, roles, strict=False)
    ]
    await chouettes.add_game(
        db,
        table.id,
        scores,
        group_id=group.id,
        number=sitting.number,
        stakes=codec.write(game),
        next_commitment=commitment(secret),
    )
    for leaver in set(game.players) - set(sitting.order):
        await groups.remove_member(db, group.id, leaver)
    order = game.next_order(sitting.order)
    # Cancelling a game is how a manager closes the table.
    goes_on = len(order) >= FEWEST_PLAYERS and table.match.winner is not None
    stage = Stage.PLAYING if goes_on else Stage.ENDED
    group = replace(sitting, game=game, order=order).stored_in(group)
    await save(services, db, replace(group, secret=secret, secret_replaced=False, stage=stage))


def _cut_short(game: Game, winner: Seat | None) -> Game:
    """Settles a game that a manager has ended.

    The open stakes go to the winner as single games, or to nobody.
    """
    sign = 0 if winner is None else -1 if winner is BOX else 1
    stakes = [
        replace(s, points=sign * s.value, doubled_by=None, resignation=None)
        if s.points is None
        else s
        for s in game.stakes
    ]
    return replace(game, stakes=tuple(stakes), step=game.step + 1)


async def score_sheet(services: Services, caller: Caller, group_id: int) -> list[ScoreLine]:
    db = services.db.reader
    await load(db, group_id, caller)
    rows = await chouettes.scores(db, group_id)
    parties = await parties_by_id(db, caller.server_id, {row[1] for row in rows})
    return [ScoreLine(row[0], parties[row[1]], *row[2:]) for row in rows]
