"""A person takes their turn or switches an aid, and the computer answers if it is playing."""

from dataclasses import replace
from enum import StrEnum, auto

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Player, sides_apart
from bot.app.core.services import Services
from bot.app.matches import clocks, computer, holds, lifecycle, loading, saving
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import BoardRef, Table
from bot.rules import referee
from bot.rules.actions import Action, Forfeit, Move, Resign
from bot.rules.drafts import Draft, Moves
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from bot.rules.match import Seat
from data.storage.database import Transaction


async def act(
    services: Services,
    caller: Caller,
    action: Action,
    ref: BoardRef | None = None,
    known: Table | None = None,
    coached: bool = True,
) -> Table:
    """Plays the caller's action. With a `ref`, the match must still stand at that moment."""
    asked_at = services.now()
    if coached and ref:
        # The coach may think for a while, so it is asked before the transaction opens.
        known = known or (await own_table(services, caller, ref))[0]
        await services[Hooks].coach(services, known, loading.seat_at(known, caller, ref), action)
    async with services.db.transaction() as db:
        table, seat = await loading.find(db, caller, ref)
        table = _as_timed(services, table)
        services[Attention].note(table.ref, caller.user_id)
        # The clock may have been put back while this waited.
        asked_at = min(asked_at, services.now())
        if clocks.flag_has_fallen(table, asked_at):
            seat, action = table.match.actor, Forfeit(Ending.TIMED_OUT)
            return await lifecycle.perform(services, db, table, seat, action, caller.request_id)
        _refuse_a_late_offer(table, seat, action, asked_at)
        table = _as_timed(services, await holds.before_action(services, db, table, seat, action))
        table = await _with_current_name(db, table, seat, caller)
        if table.place.moved_by is seat.other and caller.channel_id == table.place.channel_id:
            table = replace(table, place=replace(table.place, moved_by=None))
        table = await lifecycle.perform(
            services, db, table, seat, action, caller.request_id, asked_at
        )
    return await computer.take_turns(services, table)


def _as_timed(services: Services, table: Table) -> Table:
    """A turn that ends on a page while Discord is out of reach is neither charged nor late."""
    if services.is_cut_off(table.server.id):
        return replace(table, timer=replace(table.timer, started_at=None))
    return table


def _refuse_a_late_offer(table: Table, seat: Seat, action: Action, now: float) -> None:
    """An offer to resign would start the clock of an opponent who could already claim the win."""
    is_offer = isinstance(action, Resign) and action.level < table.match.most_at_stake(seat)
    if is_offer and seat is table.match.actor and clocks.out_of_time(table, now):
        raise Refusal(Cause.OWN_CLOCK, other=table.sides[seat.other])


async def _with_current_name(db: Transaction, table: Table, seat: Seat, caller: Caller) -> Table:
    side, person = table.sides[seat], caller.person
    if not isinstance(side, Player) or (side.name, side.username) == (person.name, person.username):
        return table
    other = replace(table.sides[seat.other], has_namesake=False)
    renamed = await person.enrol(db, caller.server_id)
    return replace(table, sides=sides_apart(*seat.put((other, other), renamed)))


async def claim(services: Services, caller: Caller, ref: BoardRef) -> Table:
    """Wins on time. A move that gets in first makes `ref` stale, so only one of the two counts."""
    async with services.db.transaction() as db:
        table, seat = await loading.find(db, caller, ref)
        services[Attention].note(table.ref, caller.user_id)
        if seat is table.match.actor:
            raise Refusal(Cause.OWN_CLOCK, other=table.sides[seat.other])
        if services.is_cut_off(table.server.id) or not clocks.out_of_time(table, services.now()):
            raise Refusal(Cause.NOT_OUT_OF_TIME, other=table.actor)
        forfeit = Forfeit(Ending.TIMED_OUT)
        return await lifecycle.perform(services, db, table, seat.other, forfeit, caller.request_id)


async def own_table(
    services: Services, caller: Caller, ref: BoardRef | None = None
) -> tuple[Table, Seat]:
    table, seat = await loading.find(services.db.reader, caller, ref)
    services[Attention].note(table.ref, caller.user_id)
    return table, seat


async def preview(
    services: Services, caller: Caller, action: Action, ref: BoardRef | None = None
) -> tuple[Table, Seat]:
    """Returns the caller's match, provided that it is theirs to take this kind of action
    in it now.
    """
    table, seat = await own_table(services, caller, ref)
    with lifecycle.adding_match_facts(table, seat):
        referee.check(table.match, seat, action)
    return table, seat


async def redraft(services: Services, caller: Caller, taps: Moves, ref: BoardRef) -> Table:
    """Notes what the mover has tapped so far, in memory. In quick mode that may make the play."""
    table, _ = await preview(services, caller, Move(taps), ref)
    assert table.match.roll is not None
    draft = Draft.tapped(table.match.position, table.match.roll, taps)
    if table.actor.settings.quick and (play := draft.only_play()):
        return await act(services, caller, Move(str(play)), ref, known=table)
    services[Attention].note(table.ref, caller.user_id, taps)
    return table


class Switch(StrEnum):
    ROLL = auto()
    FINISH = auto()
    STOP_ROLL = auto()
    STOP_FINISH = auto()


async def switch_aid(
    services: Services, caller: Caller, match_id: int, game: int, switch: Switch
) -> Table:
    """Turns an aid on or off for either player. If it is their turn, play carries on at once."""
    async with services.db.transaction() as db:
        table = _as_timed(services, await loading.load(db, match_id, caller))
        seat = loading.seat_in_duel(table, caller)
        if table.match.over or table.match.game != game or loading.is_replaced(table, caller):
            raise Refusal(Cause.OLD_BOARD)
        services[Attention].note(table.ref, caller.user_id)
        own = {
            Switch.ROLL: table.switches[seat]._replace(roll=True),
            Switch.FINISH: table.switches[seat]._replace(finish=True),
            Switch.STOP_ROLL: table.switches[seat]._replace(roll=False),
            Switch.STOP_FINISH: table.switches[seat]._replace(finish=False),
        }[switch]
        table = await saving.save(db, replace(table, switches=seat.put(table.switches, own)))
        if seat is table.match.actor and not clocks.flag_has_fallen(table, services.now()):
            table = await lifecycle.carry_on(services, db, table, caller.request_id)
    return await computer.take_turns(services, table)
