"""Made-up puzzles, so that most tests need no search. Their figures are not the engine's."""

from datetime import datetime

from bot.app.puzzles import preparing
from bot.engine.grading import Choice
from bot.engine.puzzles import Option, Puzzle
from bot.engine.verdicts import Chances, Depth
from bot.rules import Position, Roll, legal_plays, parse_play
from bot.rules.match import Match, Phase

BEST, CLOSE, POOR = "13/7 8/7", "13/6", "24/18 24/23"
CHANCES = Chances(0.55, 0.15, 0.12)


def side(points):
    return tuple(points.get(point, 0) for point in range(26))


def position(n=0):
    """Each `n` up to 11 gives another."""
    mover = {24: 2, 13: 2 + n % 3, 8: 3, 6: 4 - n % 3, 5: 2, 4: 2}
    opponent = {24: 2, 13: 3, 8: 2, 6: 3, 5: 2, 3: 2, (2, 4, 9, 10)[n // 3]: 1}
    return Position(side(mover), side(opponent))


def play_puzzle(n=0):
    before, roll = position(n), Roll(6, 1)
    match = Match(game=1, position=before, phase=Phase.MOVE, roll=roll, turns_played=9)
    first = [parse_play(before, roll, text) for text in (BEST, CLOSE)]
    rest = [p for p in legal_plays(before, roll) if p.result not in [f.result for f in first]]
    options = (
        Option(Choice.PLAY, play.steps, 0.07 * place, CHANCES, Depth.THREE_PLY)
        for place, play in enumerate(first + rest)
    )
    return Puzzle(match, tuple(options))


def cube_puzzle(n=0):
    match = Match(has_cube=True, game=1, position=position(n), phase=Phase.DOUBLED, turns_played=9)
    losses = {Choice.TAKE: 0, Choice.PASS: 0.2}
    options = (Option(c, (), loss, CHANCES, Depth.THREE_PLY) for c, loss in losses.items())
    return Puzzle(match, tuple(options))


async def stock(world, *first):
    """These, and then more than any test uses up."""
    for puzzle in [*first, *map(play_puzzle, range(len(first), 12))]:
        assert await preparing.keep(world.services, world.guild.id, puzzle)


async def restart(world, down_for=0):
    await world.restart(down_for)
    await world.settled()


async def until(world, moment):
    await world.settled(datetime.fromisoformat(moment).timestamp() - world.time.now)


async def answer(world, member, text):
    return await world.refused(member, "puzzle", answer=text)
