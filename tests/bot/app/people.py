from bot.app.callers import Caller, Person
from bot.app.matches import challenges, turns
from bot.app.matches.terms import Terms
from bot.rules.actions import Forfeit
from bot.rules.events import Ending

SERVER = 1 << 22


def caller(number, server=SERVER):
    return Caller(Person(number, f"Player {number}", f"player{number}"), server, channel_id=7)


async def begin(services, first, second, **terms):
    challenge = await challenges.offer(services, first, second.person, Terms(**terms))
    return await challenges.accept(services, second, challenge.id, None)


async def win(services, winner, loser, **terms):
    await begin(services, winner, loser, **terms)
    return await turns.act(services, loser, Forfeit(Ending.LEFT))
