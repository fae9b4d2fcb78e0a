"""Starting a game."""

import logging

import discord
from discord import app_commands

from bot.app import challenges, computer, places
from bot.app.challenges import Challenge
from bot.app.club import Person
from bot.app.errors import Reason
from bot.app.tables import Table
from bot.app.terms import Terms
from bot.discord_ui.rate_limits import Allowance
from bot.discord_ui.registration import choices, text
from bot.discord_ui.replies import SEND_ERRORS, describe
from bot.discord_ui.requests import Request, person
from bot.discord_ui.taps import on_tap
from bot.engine.opponent import Strength
from bot.presenter.cards import Card, Verb
from bot.presenter.challenges import challenge_card
from bot.presenter.markup import printable
from bot.presenter.voice import Voice
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH

logger = logging.getLogger(__name__)


@app_commands.command(description=text("command.challenge"))
@app_commands.describe(
    opponent=text("option.opponent"),
    cube=text("option.cube"),
    length=text("option.length"),
    clock=text("option.clock"),
    rated=text("option.rated"),
)
@app_commands.choices(clock=choices([Pace.RELAXED, Pace.LIVE]))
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
    await _post(request, await challenges.offer(request.club, request.caller, invited, terms))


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
    offered = await challenges.offer(request.club, request.caller, Strength(level), terms)
    await _post(request, offered)


@on_tap(Verb.REMATCH)
async def rematch(request: Request, match_id: str, _seq: str) -> None:
    request.spend(Allowance.CHALLENGES)
    offered = await challenges.rematch(request.club, request.caller, int(match_id))
    if offered.row.message_id:
        await _begin(request, offered.id, offered.row.message_id)
    else:
        await _post(request, offered)


@on_tap(Verb.ACCEPT)
async def accept(request: Request, match_id: str) -> None:
    assert request.reply.tapped is not None
    await _begin(request, int(match_id), request.reply.tapped.id)


async def _post(request: Request, offered: Challenge) -> None:
    sent = await request.reply.public(_card(offered))
    if offered.opponent and offered.opponent.computer:
        await _begin(request, offered.id, sent.id)
    else:
        await challenges.posted(request.club, offered, sent.id)


async def _begin(request: Request, match_id: int, message_id: int) -> None:
    table = await challenges.accept(request.club, request.caller, match_id, message_id)
    await computer.take_turns(request.club, table)
    if table.server.threads and await _move_to_thread(request, table, message_id):
        await request.reply.acknowledge()
        await request.courier.show(table.id)
    else:
        await request.courier.show(table.id, request.reply)


async def _move_to_thread(request: Request, table: Table, message_id: int) -> bool:
    """False where no thread can be had, and the match stays in its channel."""
    may, channel = request.interaction.app_permissions, request.interaction.channel
    allowed = may.create_public_threads and may.send_messages_in_threads
    if not allowed or not isinstance(channel, discord.TextChannel):
        return False
    white, black = (printable(player.name) for player in table.players)
    name = f"#{table.id} {white} – {black}"
    async with request.courier.lock(table.id):
        try:
            thread = await channel.create_thread(name=name, message=discord.Object(message_id))
        except SEND_ERRORS as error:
            logger.warning("match %d: no thread was made: %s", table.id, describe(error))
            return False
        await places.move_to_thread(request.club, table.id, thread.id)
    return True


@on_tap(Verb.DECLINE)
async def decline(request: Request, match_id: str) -> None:
    closed = await challenges.decline(request.club, request.caller, int(match_id))
    await request.reply.edit(_card(closed))


@on_tap(Verb.WITHDRAW)
async def withdraw(request: Request, match_id: str) -> None:
    closed = await challenges.withdraw(request.club, request.caller, int(match_id))
    await request.reply.edit(_card(closed))


def _card(offered: Challenge) -> Card:
    return challenge_card(Voice(offered.server.language), offered)
