import random

from bot.app.callers import Caller, Person
from bot.app.matches import turns
from bot.app.matches.challenges import answering, offering
from bot.app.matches.terms import Terms
from bot.rules.actions import Forfeit
from bot.rules.events import Ending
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
