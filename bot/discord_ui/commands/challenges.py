"""Starting a game."""

import discord
from discord import app_commands

from bot.app.callers import Person
from bot.app.errors import Reason
from bot.app.matches import challenges, places
from bot.app.matches.challenges import Challenge
from bot.app.matches.table import Table
from bot.app.matches.terms import Terms
from bot.app.parties import Computer
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.interactions.rate_limits import Allowance
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.posting.poster import NotPosted
from bot.engine.opponent import Strength
from bot.presenter import taps
from bot.presenter.matches.challenges import challenge_card
from bot.presenter.wording.choices import CLOCKS
from bot.presenter.wording.markup import printable
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH


@app_commands.command(description=text("command.challenge"))
@app_commands.describe(
    opponent=text("option.opponent"),
    cube=text("option.cube"),
    length=text("option.length"),
    clock=text("option.clock"),
    rated=text("option.rated"),
)
@app_commands.choices(clock=choices(CLOCKS))
async def challenge(
    interaction: discord.Interaction,
    opponent: discord.User | None = None,
    cube: bool | None = None,
    length: app_commands.Range[int, 1, MAX_LENGTH] | None = None,
    clock: str = Pace.RELAXED.value,
    rated: bool = True,
) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.CHALLENGES)
    invited: Person | Strength | None = person(opponent) if opponent else None
    if opponent and interaction.client.user and opponent.id == interaction.client.user.id:
        invited = Strength.BEGINNER
    elif opponent and opponent.bot:
        raise Refusal(Reason.CHALLENGE_BOT)
    terms = Terms.asked_for(length, cube, rated, Pace(clock))
    await _post(request, await challenges.offer(request.services, request.caller, invited, terms))


@app_commands.command(description=text("command.practice"))
@app_commands.describe(
    level=text("option.strength"), length=text("option.length"), cube=text("option.cube")
)
@app_commands.choices(level=choices(Strength))
async def practice(
    interaction: discord.Interaction,
    level: str = Strength.BEGINNER.value,
    length: app_commands.Range[int, 1, MAX_LENGTH] | None = None,
    cube: bool | None = None,
) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.CHALLENGES)
    terms = Terms.asked_for(length, cube, rated=False, clock=Pace.NONE)
    offered = await challenges.offer(request.services, request.caller, Strength(level), terms)
    await _post(request, offered)


@on_tap(taps.Rematch)
async def rematch(request: Request, tap: taps.Rematch) -> None:
    request.spend(Allowance.CHALLENGES)
    offered = await challenges.rematch(request.services, request.caller, tap.ref.match_id)
    if offered.message_id:
        await _begin(request, offered.id, offered.message_id)
    else:
        await _post(request, offered)


@on_tap(taps.Accept)
async def accept(request: Request, tap: taps.Accept) -> None:
    assert request.reply.tapped is not None
    await _begin(request, tap.match_id, request.reply.tapped.id)


async def _post(request: Request, offered: Challenge) -> None:
    sent = await request.reply.public(challenge_card(offered))
    if isinstance(offered.opponent, Computer):
        await _begin(request, offered.id, sent.id)
    else:
        await challenges.posted(request.services, offered, sent.id)


async def _begin(request: Request, match_id: int, message_id: int) -> None:
    table = await challenges.accept(request.services, request.caller, match_id, message_id)
    if table.server.threads and await _move_to_thread(request, table, message_id):
        await request.reply.acknowledge()
        await request.boards.show(table)
    else:
        await request.boards.show(table, request.reply)


async def _move_to_thread(request: Request, table: Table, message_id: int) -> bool:
    """False where no thread can be had, and the match stays in its channel."""
    may, channel = request.interaction.app_permissions, request.interaction.channel
    allowed = may.create_public_threads and may.send_messages_in_threads
    if not allowed or not isinstance(channel, discord.TextChannel):
        return False
    white, black = (printable(side.name) for side in table.sides)
    name = f"#{table.id} {white} – {black}"
    async with request.boards.lock(table.id):
        try:
            thread_id = await request.poster.open_thread(channel, message_id, name, table.user_ids)
        except NotPosted:
            return False
        await places.move_to_thread(request.services, table, thread_id)
    return True


@on_tap(taps.Decline)
async def decline(request: Request, tap: taps.Decline) -> None:
    closed = await challenges.decline(request.services, request.caller, tap.match_id)
    await request.reply.edit(challenge_card(closed))


@on_tap(taps.Withdraw)
async def withdraw(request: Request, tap: taps.Withdraw) -> None:
    closed = await challenges.withdraw(request.services, request.caller, tap.match_id)
    await request.reply.edit(challenge_card(closed))
