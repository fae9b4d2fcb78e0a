from bot.app import challenges, play
from bot.app.club import Caller, Person
from bot.app.terms import Terms
from bot.rules.actions import Forfeit
from bot.rules.events import Ending

SERVER = 1 << 22


def caller(number, server=SERVER):
    return Caller(Person(number, f"Player {number}", f"player{number}"), server, channel_id=7)


async def begin(club, first, second, **terms):
    challenge = await challenges.offer(club, first, second.person, Terms(**terms))
    return await challenges.accept(club, second, challenge.id, None)


async def win(club, winner, loser, **terms):
    await begin(club, winner, loser, **terms)
    return await play.act(club, loser, Forfeit(Ending.LEFT))
