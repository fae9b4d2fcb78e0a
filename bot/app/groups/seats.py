"""Where a person sits at group tables, whose matches know only the two sides."""

from typing import NamedTuple

from bot.app.core.callers import Person
from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.group import Group, Member, group_from, member_with, of_match
from bot.app.matches import loading
from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.groups.chouette.game import BOX, TEAM
from bot.rules.match import Seat
from data.play import groups, votes
from data.storage.database import Reader


class OwnGame(NamedTuple):
    table: Table
    is_awaited: bool


async def games_of(db: Reader, person: Person, server_id: int) -> list[OwnGame]:
    """Those that wait for the person come first. A chouette between games gives its last."""
    player, found = await person.find(db, server_id), []
    for group in map(group_from, await groups.open_of(db, player.id) if player else []):
        member = await member_with(db, group, person.user_id)
        if group.match_id and member and not member.has_left:
            table = await loading.load(db, group.match_id)
            found.append(OwnGame(table, await _is_awaited(db, group, table, member)))
    return sorted(found, key=lambda game: not game.is_awaited)


async def _is_awaited(db: Reader, group: Group, table: Table, member: Member) -> bool:
    if group.kind is GroupKind.CHOUETTE:
        return member.player_id in Sitting.of(group).awaited(table.match)
    voters = [row[0] for row in await votes.ballots(db, *table.ref)]
    return member.seat is table.match.actor and member.player_id not in voters


async def side_of(db: Reader, table: Table, user_id: int) -> Seat | None:
    group = await of_match(db, table.id)
    if (member := await member_with(db, group, user_id)) is None:
        return None
    if group.kind is GroupKind.TEAM:
        return member.seat
    game = Sitting.of(group).game
    if game is None or member.player_id not in game.players:
        return None
    return BOX if member.player_id == game.box else TEAM
