"""What a turn costs: the bot's processor time, and its share of Discord's request limit."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from random import Random
from statistics import median
from typing import Any

from benchmarks.rig import BARE, BOT, Rig, rig
from benchmarks.rows import Row
from bot.presenter.matches.narration import DISCS
from tests.bot.discord_ui.world import moves

ROUNDS = 10
EACH = 40
MOST_REQUESTS = 3
# Replies to an interaction, and edits through its token.
FREE_PATHS = ("/interactions/", "/webhooks/")


def mover(board: Any, members: Sequence[Any]) -> Any:
    """Returns whoever is to act, of White and Black. The last line with a disc is theirs."""
    return members[board.content.rfind(DISCS[1]) > board.content.rfind(DISCS[0])]


async def _tap_a_step(member: Any, board: Any, random: Random) -> None:
    """Past fifteen keys, the only ones that can move may be in the menu."""
    if keys := moves(board):
        reply = await member.click(board, random.choice(keys))
    else:
        reply = await member.choose(board, random.choice(board.menus[0].options).value)
    assert reply.message is board, reply


async def _per_move(running: Rig, paused: bool) -> float:
    """Milliseconds, of all its threads, with what follows each answer and any background work."""
    before = running.processor_time()
    for _ in range(EACH):
        await running.tables[0].move()
        if paused:
            await running.at_rest()
    await running.at_rest()
    return 1000 * (running.processor_time() - before) / EACH


async def _per_redraft(running: Rig, paused: bool, random: Random) -> float:
    """Each turn is drafted to its end, and then typed so that the game follows its script."""
    seats, taps, seconds = running.tables[1], 0, 0.0
    while taps < EACH:
        seat, play = next(seats.script)
        member, board = seats.members[seat], seats.board
        before = running.processor_time()
        while moves(board):
            await _tap_a_step(member, board, random)
            taps += 1
            if paused:
                await running.at_rest()
        await running.at_rest()
        seconds += running.processor_time() - before
        await member.command(seats.channel, "move", play=play)
        await running.at_rest()
    return 1000 * seconds / taps


async def processor_time() -> AsyncIterator[Row]:
    """Both ways, because a pause cools the processor's caches, and the bare client's the most."""
    for paused, pace in ((True, "after a pause"), (False, "back to back")):
        async with rig(BOT, 2) as bot, rig(BARE, 1) as bare:
            random = Random(1)
            rounds = [
                [
                    await _per_move(bot, paused),
                    await _per_move(bare, paused),
                    await _per_redraft(bot, paused, random),
                ]
                for _ in range(ROUNDS)
            ]
        typed, reply, tapped = map(median, zip(*rounds[1:], strict=True))
        yield Row(f"Processor time for a typed turn, {pace}", typed, reply, "ms", at_most=8)
        yield Row("  for a tap that redraws a draft", tapped, reply, "ms", at_most=5)


async def _tapped_game(bot: Rig, in_thread: bool, random: Random) -> None:
    """The cube is on, and nobody turns it."""
    guild = bot.fake.guilds[0]
    channel, members = guild.channel(), [guild.member(name) for name in ("Ann", "Ben")]
    manager = guild.member("Manager", manage_server=True)
    await manager.command(channel, "admin threads", enabled=in_thread)
    challenge = (await members[0].command(channel, "challenge", opponent=members[1])).message
    await members[1].click(challenge, challenge.buttons[0])

    def boards() -> list[Any]:
        return [each for each in (channel.threads or [channel])[0].messages if each.attachments]

    await bot.fake.until(boards)
    while True:
        await bot.at_rest()
        board = boards()[-1]
        labels = [button.label for button in board.buttons if not button.disabled]
        if "Rematch" in labels:
            return
        member = mover(board, members)
        if plain := next((each for each in ("Roll", "Done") if each in labels), None):
            await member.click(board, plain)
        else:
            await _tap_a_step(member, board, random)


async def counted_requests() -> AsyncIterator[Row]:
    random = Random(1)
    async with rig(BOT, 0, keep_requests=None) as bot:
        for in_thread, place in ((False, "a channel"), (True, "a thread of its own")):
            before = len(bot.fake.requests)
            await _tapped_game(bot, in_thread, random)
            # The background task then writes the result on the challenge.
            await asyncio.sleep(2)
            made = bot.fake.requests[before:]
            counted = sum(not request.path.startswith(FREE_PATHS) for request in made)
            name = f"Limited requests in a tapped game, in {place}"
            yield Row(name, counted, MOST_REQUESTS, "requests", at_most=1)
