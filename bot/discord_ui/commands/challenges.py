"""Starting a game."""

import discord
from discord import app_commands

from bot.app import challenges
from bot.app.challenges import Challenge
from bot.app.errors import Reason
from bot.app.terms import Terms
from bot.discord_ui.registration import text
from bot.discord_ui.requests import Request, person
from bot.discord_ui.taps import on_tap
from bot.presenter.cards import Card, Verb
from bot.presenter.challenges import challenge_card
from bot.presenter.voice import Voice
from bot.rules.errors import Refusal


@app_commands.command(description=text("command.challenge"))
@app_commands.describe(opponent=text("option.opponent"), cube=text("option.cube"))
async def challenge(
    interaction: discord.Interaction, opponent: discord.User | None = None, cube: bool = False
) -> None:
    request = Request.of(interaction)
    if opponent and opponent.bot:
        raise Refusal(Reason.CHALLENGE_BOT)
    invited = person(opponent) if opponent else None
    terms = Terms(cube=cube)
    await _post(request, await challenges.offer(request.club, request.caller, invited, terms))


@on_tap(Verb.REMATCH)
async def rematch(request: Request, match_id: str, _seq: str) -> None:
    await _post(request, await challenges.rematch(request.club, request.caller, int(match_id)))


async def _post(request: Request, offered: Challenge) -> None:
    sent = await request.reply.public(_card(offered))
    await challenges.posted(request.club, offered, sent.id)


@on_tap(Verb.ACCEPT)
async def accept(request: Request, match_id: str) -> None:
    assert request.reply.tapped is not None
    mix = str(request.reply.tapped.id)
    table = await challenges.accept(request.club, request.caller, int(match_id), mix)
    await request.courier.show(table.id, request.reply)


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
