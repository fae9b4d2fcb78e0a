"""The plainest kind of table: one person against another, or against the computer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import clocks, lifecycle, turns
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.showing import Sightings
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Answer, PrivateAnswer, Seating, Waiting
from bot.app.matches.table import BoardRef, Table
from bot.groups.choices import KINDS, open_choices
from bot.rules import referee
from bot.rules.actions import Action, Forfeit
from bot.rules.errors import Refusal
from bot.rules.match import Seat
from data.storage.database import Reader, Transaction


class DuelView(NamedTuple):
    to_ping: Sequence[int]
    notice: Notice | None
    may_need_a_call: bool
    """Whether this board begins a turn that its player could overlook, or walk away from."""


@dataclass(frozen=True, slots=True)
class DuelQuestion(PrivateAnswer):
    """A player is asked this to confirm a double, a pass, a beaver or a resignation."""

    table: Table
    seat: Seat
    choice: str


class Duel:
    async def seating(self, db: Reader, table: Table, user_id: int) -> Seating | None:
        seat = next((seat for seat in Seat if table.sides[seat].includes(user_id)), None)
        if seat is None:
            return None
        is_awaited = seat in table.awaited and not table.match.over
        choices = open_choices(partial(referee.check, table.match, seat))
        return Seating(seat, table.ref, is_awaited, choices)

    async def waiting(self, db: Reader, table: Table) -> Waiting:
        """While the computer thinks, it is its opponent who will have to act."""
        user_ids = table.user_ids if table.is_practice else table.awaited_ids
        return Waiting(user_ids, clocks.started(table, 0, table.timer.call_at) != table.timer)

    async def ask(
        self, services: Services, caller: Caller, table: Table, choice: str, ref: BoardRef
    ) -> Answer:
        return DuelQuestion(*await turns.preview(services, caller, KINDS[choice], ref), choice)

    async def act(
        self, services: Services, caller: Caller, table: Table, action: Action, ref: BoardRef | None
    ) -> Answer:
        if ref is None:
            seat, must_ask = table.seat_of(caller), isinstance(action, Forfeit)
            if must_ask or not await services[Sightings].could_see(table, seat, caller):
                # An objection by the rules says more, such as that it is not their turn.
                with lifecycle.adding_match_facts(table, seat):
                    referee.check(table.match, seat, action)
                if must_ask:
                    return DuelQuestion(table, seat, "resign_match")
                raise Refusal(Cause.NOT_SEEN)
        return await turns.act(services, caller, action, ref or table.ref, known=table)

    async def view(self, services: Services, update: Update, asked_for: bool) -> DuelView:
        table, attention = update.table, services[Attention]
        looking = {user_id for user_id in table.user_ids if attention.is_looking(table, user_id)}
        begins_turn = bool(update.unshown) and not update.is_only_a_roll
        may_leave = not looking.isdisjoint(table.awaited_ids)
        may_overlook = (begins_turn or may_leave) and not (table.is_practice or table.match.over)
        to_ping = [each for each in _to_ping(services, update, asked_for) if each not in looking]
        if table.terms.event and update.unshown and (told := attention.told(table)):
            to_ping, may_overlook = [each for each in to_ping if each not in told], False
        to_ping = [each for each in to_ping if not clocks.spares_pings(table, each, update.now)]
        return DuelView(to_ping, update.notice, may_overlook)

    async def shown(
        self,
        services: Services,
        db: Transaction,
        table: Table,
        view: DuelView,
        sides: Sequence[Seat],
    ) -> Table:
        now, call_at = services.now(), table.timer.call_at
        if table.match.actor not in sides:
            return table
        if view.to_ping:
            call_at = None
        elif view.may_need_a_call:
            call_at = call_at or now + clocks.call_after(table)
        table = replace(table, timer=clocks.started(table, now, call_at))
        if view.notice:
            table = replace(table, timer=clocks.noticed(table, view.notice, now))
        return table


def _to_ping(services: Services, update: Update, asked_for: bool) -> list[int]:
    """A board pings only someone who is away, or who seems not to have noticed their turn."""
    table, notice = update.table, update.notice
    if table.is_practice or notice is Notice.QUIET:
        return []
    if notice in (Notice.TURN, Notice.REMINDER):
        return table.awaited_ids
    if notice is None and not update.unshown:
        # This is the same board again. Unasked, it calls a player back after the bot's absence.
        return [] if asked_for or table.match.over else table.awaited_ids
    if table.is_between_games and not any(table.match.ready):
        # Whoever ended the game may be about to end the session, or else will ask for another.
        return []
    if update.ends_between_games:
        return []
    concerned = table.user_ids if notice or table.match.over else table.awaited_ids
    return [user_id for user_id in concerned if not services[Attention].is_present(table, user_id)]
