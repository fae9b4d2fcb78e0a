"""A table as one person sees it, and which of their games to offer them next."""

from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.matches import acting, clocks, loading
from bot.app.matches.delivery import showing, updates
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.showing import Showing
from bot.app.matches.hooks import Hooks, Seating
from bot.app.matches.table import Table
from bot.rules.drafts import Draft, Moves
from data.play import matches


class OwnView(NamedTuple):
    showing: Showing
    seating: Seating | None
    """It is None for an onlooker."""
    waiting: list[Table]
    """The other games that wait for this person, with the most urgent first."""

    @property
    def table(self) -> Table:
        return self.showing.update.table

    def draft(self, taps: Moves = ()) -> Draft | None:
        """Returns what these taps add up to, if this person may choose a play."""
        match = self.table.match
        if self.seating and "play" in self.seating.choices and match.roll:
            return Draft.tapped(match.position, match.roll, taps)
        return None


async def of(services: Services, caller: Caller, match_id: int) -> OwnView:
    table = await loading.load(services.db.reader, match_id, caller)
    shown = await showing.of(services, await updates.update_for(services, table, table.seq))
    seating = await acting.seating(services, table, caller.user_id)
    if await showing.is_overtaken(services, table):
        return await of(services, caller, match_id)
    others = [each for each in await awaiting(services, caller) if each.id != table.id]
    return OwnView(shown, seating, others)


async def awaiting(services: Services, caller: Caller) -> list[Table]:
    """Returns the games that wait for the caller: the most urgent first, and practice last."""
    db, now = services.db.reader, services.now()
    if (player := await caller.player(db)) is None:
        return []
    duels = loading.readable(await matches.open_of(db, player.id))
    found = [table for table in duels if caller.user_id in table.awaited_ids]
    for table in await services[Hooks].groups_of(db, player.id):
        if (own := await acting.seating(services, table, caller.user_id)) and own.is_awaited:
            found.append(table)

    def urgency(table: Table) -> tuple[bool, float, float]:
        due = clocks.deadline(table, now) or float("inf")
        return table.is_practice, due, table.timer.touched_at

    return sorted(found, key=urgency)


async def after_acting(services: Services, caller: Caller, table: Table) -> Table | None:
    """Returns the game to go on to, once this one no longer waits for the caller."""
    waiting = await awaiting(services, caller)
    if any(each.id == table.id for each in waiting):
        return None
    return next((each for each in waiting if not each.is_practice), None)


async def to_offer(services: Services, caller: Caller, table: Table) -> Table | None:
    """Returns the game to offer unasked. A turn is offered once, and not after every move."""
    if caller.user_id in table.awaited_ids and not table.match.over:
        return None
    # Every turn ends here, and most people have only the one game.
    if not await matches.has_another(services.db.reader, table.id, caller.user_id):
        return None
    following = await after_acting(services, caller, table)
    is_new = following and services[Attention].offers_first(following.ref, caller.user_id)
    return following if is_new else None
