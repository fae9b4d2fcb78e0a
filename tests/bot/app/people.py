import random

from bot.app.core.callers import Caller, Person
from bot.app.games import open_games
from bot.app.matches import turns
from bot.app.matches.challenges import answering, offering
from bot.app.matches.delivery import receipts, showing, updates
from bot.app.matches.terms import Terms
from bot.app.study.progress_notes import PROGRESS_NOTE
from bot.rules.actions import Forfeit
from bot.rules.events import Ending
from data.club import servers
from tests.games import random_action

SERVER = 1 << 22


def caller(number, server=SERVER):
    return Caller(Person(number, f"Player {number}", f"player{number}"), server, channel_id=7)


async def begin(services, first, second, **terms):
    challenge = await offering.offer(services, first, second.person, Terms(**terms))
    return await answering.accept(services, second, challenge.id, None)


async def act_for(services, table, action):
    return await turns.act(services, caller(table.actor.user_id, table.server.id), action)


async def under_way(services, first, second, **terms):
    """Each has made a play."""
    table, rng = await begin(services, first, second, **terms), random.Random(1)
    while table.match.turns_played < 2:
        table = await act_for(services, table, random_action(table.match, rng, 0, 0))
    return table


async def win(services, winner, loser, **terms):
    await under_way(services, winner, loser, **terms)
    return await turns.act(services, loser, Forfeit(Ending.LEFT))


async def show(services, table, message_id=None):
    """Notes the table's latest board as a channel would, and returns what that showed."""
    update = await updates.update_for(services, await open_games.latest(services, table))
    receipt = receipts.Receipt(await showing.of(services, update), message_id)
    await receipts.shown(services, {table.id: receipt}, [])
    return update


async def add_progress_note(db, server_id, player_id, message_id, token, expires_at, at=0):
    facts = {"application_id": 1, "token": token, "language": "en", "expires_at": expires_at}
    await servers.ensure(db, server_id)
    await PROGRESS_NOTE.rewrite(db, server_id, 7, message_id, facts, at, player_id)
