from dataclasses import replace

import pytest

from bot.app.admin import moderation
from bot.app.core import codec
from bot.app.core.places import Server
from bot.app.games import open_games
from bot.app.matches import acting, lifecycle, loading, turns
from bot.app.matches.table import Place, Seed
from bot.app.matches.terms import Terms
from bot.app.startup import HOOKS
from bot.rules import legal_plays
from bot.rules.actions import Move, Resign
from bot.rules.match import Level, Match
from data.play import log
from data.storage import notes
from tests.bot.app.people import SERVER, begin, caller, show, win

ANA, BEN = caller(1), caller(2)


class Listener:
    fails = False

    async def ended(self, services, db, table):
        await notes.put(db, f"match {table.id}", "ended")
        if self.fails:
            raise RuntimeError("the listener failed")

    async def voided(self, services, db, table):
        await notes.put(db, f"match {table.id}", "voided")


def count_calls(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or real(*given))
    return calls


async def test_a_match_begins_without_a_challenge(services):
    async with services.db.transaction() as db:
        sides = tuple([await each.person.enrol(db, SERVER) for each in (ANA, BEN)])
        place, seed = Place(Server(SERVER), ANA.channel_id), Seed(mix="7")
        table = await lifecycle.begin(services, db, Terms(3, cube=True), sides, place, seed)
    table = replace(table, delivery=(await open_games.latest(services, table)).delivery)
    assert table.delivery.behind is not None
    assert (await turns.own_table(services, BEN))[0] == table
    assert await open_games.numbered(services, table.id) == table
    assert table.match.roll == table.dice(table.match.rolls_drawn - 1)
    assert seed.secret.hex() not in repr(table) and repr(seed.secret) not in repr(table)


async def test_an_end_and_a_voiding_reach_a_listener_in_the_same_transaction(services):
    listener = Listener()
    on_end, on_void = [*HOOKS.on_end, listener.ended], [*HOOKS.on_void, listener.voided]
    services.add(replace(HOOKS, on_end=on_end, on_void=on_void))
    await win(services, ANA, BEN)
    assert await notes.get(services.db.reader, "match 1") == "ended"
    await moderation.void_result(services, ANA, 1)
    assert await notes.get(services.db.reader, "match 1") == "voided"

    listener.fails = True
    with pytest.raises(RuntimeError):
        await win(services, ANA, BEN)
    assert not (await loading.load(services.db.reader, 2)).match.over
    assert await notes.get(services.db.reader, "match 2") is None


async def test_a_typed_move_decodes_only_the_new_state_of_its_match(services, monkeypatch):
    table = await begin(services, ANA, BEN)
    await show(services, table)
    decoded = count_calls(monkeypatch, codec, "read")
    play = str(legal_plays(table.match.position, table.match.roll)[0])
    mover = caller(table.actor.user_id)
    await show(services, await acting.act_as_typed(services, mover, Move(play)))
    assert [kind for _, kind in decoded].count(Match) <= 1


async def test_a_finished_match_has_its_log_read_once(services, monkeypatch):
    await begin(services, ANA, BEN)
    reads = count_calls(monkeypatch, log, "read")
    update = await show(services, await turns.act(services, ANA, Resign(Level.BACKGAMMON)))
    assert (len(reads), update.record.name) == (1, "match-1.mat")
