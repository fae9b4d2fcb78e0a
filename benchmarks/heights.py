"""A duel's message on the simulated phone, after every tap of whole games in each language.

The phone is that of `docs/phone.py`, which only approximates Discord's layout. Four duels are
tapped in each language and mode. Three have a newcomer's explanations, and one name has 21 letters.
Turns with over 15 keys are left out. So are a reminder's line, which goes with the first tap, and
the row for Claim that a late player's board gains.
"""

from collections.abc import AsyncIterator, Sequence
from copy import copy
from itertools import product
from statistics import median
from typing import NamedTuple

from benchmarks.rows import Row
from benchmarks.taps import shortest_way
from bot.engine.opponent import Strength, decide
from bot.presenter.positions.move_pad import MOST_KEYS
from bot.presenter.wording import Wording
from bot.rules import legal_plays, parse_play
from bot.rules.actions import Move
from bot.rules.dice import seeded_dice
from bot.rules.drafts import Draft
from docs.phone import Layout, measure_layouts
from docs.samples import sample_world
from tests.bot.discord_ui.world import World
from tests.fake_discord.messages import Message
from tests.games import secret_for

LANGUAGES = ("en", "es", "gl")
NAMES = ("Uxía", "Maximiliano Fernández")
GAMES = 4
"""The first three have a newcomer's explanations."""
TALLEST, USUAL = 540, 470


class Looks(NamedTuple):
    """How the message looked, each time that it changed."""

    turns: list[list[Message]]
    decisions: list[Message]


async def tapped_games(language: str, quick: bool, games: int = GAMES) -> Looks:
    """The first game is played at random, and the rest as the advanced computer would.

    Half of the turns begin with a ping, and each game has a double.
    """
    looks = Looks([], [])
    async with sample_world() as world:
        world.members += (players := [world.guild.member(name) for name in NAMES])
        await world.command(world.admin, "admin language", language=language)
        for player in players:
            await world.command(player, "settings", quick=quick)
        for game in range(games):
            world.use_dice(seeded_dice(secret_for(game), f"{language} {quick}"))
            await world.begin(players=players, cube=True, clock=("relaxed", "live")[game % 2])
            while not (await world.table()).match.over:
                if world.rng.random() < 0.5:
                    world.look_away()
                await _tap_a_decision(world, Wording(language), looks, at_random=game == 0)
    return looks


async def _tap_a_decision(world: World, wording: Wording, looks: Looks, at_random: bool) -> None:
    table, board = await world.table(), world.board
    match, member = table.match, world.member(table.actor)
    if match.roll is None:
        looks.decisions.append(copy(board))
        if match.turns_played > 8 and match.cube.value == 1:
            # This is Double and its confirmation, or else Take.
            reply = await world.click(member, board, board.rows[-1][0])
            if reply.message and reply.message.ephemeral:
                await world.click(member, reply.message, reply.message.buttons[0])
        else:
            await world.click(member, board, wording.say("button.roll"))
        return
    play = world.rng.choice(legal_plays(match.position, match.roll))
    if not at_random:
        move = decide(match, Strength.ADVANCED, world.rng.getrandbits(32))
        assert isinstance(move, Move) and isinstance(move.play, str)
        play = parse_play(match.position, match.roll, move.play)
    turn = []
    for label in shortest_way(match, table.actor.settings.quick, play, wording).labels:
        turn.append(copy(board))
        if any(button.label == label for button in board.buttons):
            await world.click(member, board, label)
        else:
            menu = next(m for m in board.menus if any(each.label == label for each in m.options))
            await world.done(member.choose(board, label, menu))
    if len(Draft(match.position, match.roll).keys) <= MOST_KEYS:
        looks.turns.append(turn)


def clearance(wording: Wording, layouts: Sequence[Layout]) -> float:
    """Returns the least gap, across the screen, between a cube action and Done or Roll."""
    buttons = [button for layout in layouts for button in layout.controls]
    risky = {wording.say(key) for key in ("button.ask_double", "button.take", "button.ask_pass")}
    usual = {wording.say(key) for key in ("button.done", "button.roll")}
    left = min(button.left for button in buttons if button.label in usual)
    return left - max(button.right for button in buttons if button.label in risky)


async def measure() -> AsyncIterator[Row]:
    for quick, language in product((False, True), LANGUAGES):
        turns, decisions = await tapped_games(language, quick)
        layouts = measure_layouts([*(look for turn in turns for look in turn), *decisions])
        rest = iter(layouts)
        heights = [[next(rest).height for _ in turn] for turn in turns]
        name = f"{'Quick' if quick else 'Standard'} pad, {language}, {len(turns)} turns"
        tallest = max(each.height for each in layouts)
        yield Row(f"{name}: the tallest message", tallest, TALLEST, "px", at_most=1)
        yield Row("  the median turn", median(map(max, heights)), USUAL, "px", at_most=1)
        steady = sum(len(set(turn)) == 1 for turn in heights)
        yield Row("  turns of one height", steady, len(turns), "turns", at_least=1)
        unbroken = sum(len({button.top for button in each.controls}) == 1 for each in layouts)
        yield Row("  controls on one line", unbroken, len(layouts), "messages", at_least=1)
        gap = clearance(Wording(language), layouts)
        yield Row("  from a cube action to Done or Roll", gap, 1, "px", at_least=1)
