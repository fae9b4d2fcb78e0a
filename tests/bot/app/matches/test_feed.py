import pytest

from bot.app.core.errors import Cause
from bot.app.games import open_games
from bot.app.matches import acting, clocks, lifecycle
from bot.app.matches.delivery import showing, updates
from bot.app.matches.delivery.feed import Change, Feed
from bot.rules import legal_plays
from bot.rules.actions import Move
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
from tests.bot.app.people import SERVER, begin, caller

ANA, BEN = caller(1), caller(2)


async def test_a_change_is_told_only_once_it_is_committed(services):
    table, told = await begin(services, ANA, BEN), []
    services[Feed].subscribe(told.append)
    with pytest.raises(RuntimeError):
        async with services.db.transaction() as db:
            await lifecycle.cancel(services, db, table)
            raise RuntimeError
    async with services.db.transaction() as db:
        await lifecycle.cancel(services, db, table)
        assert told == []
    assert told == [Change(SERVER, table.id)]


async def test_a_failing_subscriber_costs_neither_the_move_nor_the_others(services):
    told = []
    services[Feed].subscribe(lambda change: 1 / 0)
    services[Feed].subscribe(told.append)
    table = await begin(services, ANA, BEN)
    assert told[-1] == Change(SERVER, table.id, is_new=True)


async def test_the_first_report_for_the_side_to_act_starts_its_clock(services):
    table = await begin(services, ANA, BEN, clock=Pace.LIVE)
    shown = await showing.of(services, await updates.update_for(services, table))
    seat, mover = table.match.actor, caller(table.actor.user_id)
    move = Move(str(legal_plays(table.match.position, table.match.roll)[0]))

    await showing.report(services, shown, [seat.other])
    assert (await open_games.latest(services, table)).timer.started_at is None
    with pytest.raises(Refusal) as refused:
        await acting.act_as_typed(services, mover, move)
    assert refused.value.cause is Cause.NOT_SEEN

    started = services.now()
    for _ in range(2):
        await showing.report(services, shown, [seat])
        services.now.advance(10)
    table = await open_games.latest(services, table)
    assert clocks.deadline(table, services.now()) == started + 150
    assert (await acting.act_as_typed(services, mover, move)).seq > table.seq
