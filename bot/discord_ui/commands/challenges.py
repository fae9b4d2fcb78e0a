"""Starting a game."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.app.core.errors import Cause
from bot.app.core.parties import Computer
from bot.app.core.places import Link, Where
from bot.app.core.rate_limits import Allowance
from bot.app.matches.challenges import answering, offering
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.challenges.offering import Opponent
from bot.app.matches.terms import Terms
from bot.app.sign_ins import Links
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.delivery import match_threads
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.discord_ui.transport.send_errors import NotPosted
from bot.engine.opponent import Strength
from bot.presenter.cards import Card
from bot.presenter.matches import taps
from bot.presenter.matches.challenges import accepted_card, challenge_card
from bot.presenter.wording.choices import CLOCKS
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
    invited: Opponent = person(opponent) if opponent else None
    if opponent and interaction.client.user and opponent.id == interaction.client.user.id:
        invited = Strength.BEGINNER
    elif opponent and opponent.bot:
        raise Refusal(Cause.CHALLENGE_BOT)
    await _offer(
        Request.of(interaction), invited, Terms.asked_for(length, cube, rated, Pace(clock))
    )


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
    terms = Terms.asked_for(length, cube, rated=False, clock=Pace.NONE)
    await _offer(Request.of(interaction), Strength(level), terms)


@on_tap(taps.OpenChallenge)
async def open_challenge(request: Request, _: taps.OpenChallenge) -> None:
    await _offer(request, None, Terms(clock=Pace.RELAXED))


@on_tap(taps.StartPractice)
async def start_practice(request: Request, _: taps.StartPractice) -> None:
    await _offer(request, Strength.BEGINNER, Terms())


@on_tap(taps.Rematch)
async def rematch(request: Request, tap: taps.Rematch) -> None:
    table, other = await offering.rematch(request.services, request.caller, tap.ref.match_id)
    if isinstance(other, Challenge):
        await _begin(request, other.id, other.message_id or 0)
        return
    # A challenge in a finished game's thread would be easy to miss. But a game that was moved
    # keeps its old parent, whose readers may not be this channel's.
    above = table.place.parent and table.place.parent.where
    is_below = above is not None and above.channel_id == request.caller.parent_id
    await _offer(request, other, table.terms, above if is_below and not table.is_practice else None)


async def _offer(
    request: Request, opponent: Opponent, terms: Terms, elsewhere: Where | None = None
) -> None:
    request.spend(Allowance.CHALLENGES)
    where = elsewhere if elsewhere and request.poster.may_post(elsewhere) else request.where
    caller = request.caller
    if where != request.where:
        caller = replace(caller, channel_id=where.channel_id, parent_id=None)
    offered = await offering.offer(
        request.services,
        caller,
        opponent,
        terms,
        can_have_thread=request.poster.thread_parent(where) is not None,
        own_language=(await request.own_wording()).language,
    )
    message_id = await _post(request, offered)
    await offering.posted(request.services, offered, message_id)
    if isinstance(offered.opponent, Computer):
        try:
            await _begin(request, offered.id, message_id)
        except Refusal:
            await answering.withdraw(request.services, request.caller, offered.id)
            with suppress(NotPosted):
                await request.boards.messages.delete(where, message_id)
            raise


async def _post(request: Request, offered: Challenge) -> int:
    card = challenge_card(offered, bool(request.services[Links].address))
    where = offered.place.where
    if where == request.where:
        sent = await request.reply.public(card)
        request.boards.messages.remember(sent)
        return sent.id
    with suppress(NotPosted):
        message_id = await request.poster.post(where, card, f"challenge {offered.id}")
        told = (await request.own_wording()).say("challenge.posted", link=Link(where, message_id))
        await request.reply.private(Card(told))
        return message_id
    await answering.withdraw(request.services, request.caller, offered.id)
    raise Refusal(Cause.NOT_POSTED)


@on_tap(taps.Accept)
async def accept(request: Request, tap: taps.Accept) -> None:
    assert request.reply.tapped is not None
    await _begin(request, tap.match_id, request.reply.tapped.id)


async def _begin(request: Request, match_id: int, message_id: int) -> None:
    services, caller, reply = request.services, request.caller, request.reply
    wanting = await answering.needs_thread(services, caller, match_id)
    thread = await match_threads.open_for(request.poster, wanting, message_id) if wanting else None
    table = await answering.accept(services, caller, match_id, message_id, thread)
    if table.place.where == request.where:
        await request.boards.show(table, reply)
        return
    if reply.tapped and reply.tapped.id == message_id:
        await reply.edit(accepted_card(table))
    elif not reply.has_message:
        told = (await request.own_wording()).say(
            "challenge.playing_in", channel=table.place.channel_id
        )
        await reply.private(Card(told))


@on_tap(taps.Decline)
async def decline(request: Request, tap: taps.Decline) -> None:
    closed = await answering.decline(request.services, request.caller, tap.match_id)
    await request.reply.edit(challenge_card(closed))


@on_tap(taps.Withdraw)
async def withdraw(request: Request, tap: taps.Withdraw) -> None:
    closed = await answering.withdraw(request.services, request.caller, tap.match_id)
    await request.reply.edit(challenge_card(closed))
