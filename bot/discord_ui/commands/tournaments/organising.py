"""The subcommands that run an event, and the answers to their questions."""

import discord
from discord import app_commands

from bot.app.core.callers import Person
from bot.app.times.durations import read_duration
from bot.app.tournaments import finding
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.organising import entrants, rulings, schedule
from bot.app.tournaments.organising.organiser import Asked, Confirmation, Organiser
from bot.app.tournaments.organising.rulings import Ruling
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.commands.tournaments.group import organiser, takes_event, tournament
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.taps import Tap
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.questions import organisers_question
from bot.rules.errors import Refusal


async def _about(
    interaction: discord.Interaction, event: str | None, preference: finding.Preference
) -> tuple[Request, Organiser, int]:
    request = Request.of(interaction)
    by = await organiser(request)
    return request, by, await finding.meant(request.services, request.caller, event, preference)


async def _answer(
    request: Request, asking: Confirmation | None = None, yes: Tap | None = None
) -> None:
    """Asks for confirmation if that is needed, and otherwise says that it is done."""
    wording = await request.own_wording()
    if asking and yes:
        await request.reply.browse(organisers_question(wording, asking, yes))
    else:
        await request.reply.browse(Card(wording.say("event.done")))


def _human(user: discord.User) -> Person:
    if user.bot:
        raise Refusal(EventCause.ENTRANT_IS_BOT)
    return person(user)


@takes_event
@tournament.command(description=text("command.tournament_start"))
async def start(interaction: discord.Interaction, event: str | None = None) -> None:
    request, by, number = await _about(interaction, event, finding.COMING)
    asking = await schedule.start(request.services, by, number, sure=False)
    await _answer(request, asking, taps.StartEvent(number))


@on_tap(taps.StartEvent)
async def start_early(request: Request, tap: taps.StartEvent) -> None:
    await schedule.start(request.services, await organiser(request), tap.tournament_id, sure=True)
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_pause"))
async def pause(interaction: discord.Interaction, event: str | None = None) -> None:
    request, by, number = await _about(interaction, event, finding.BEING_PLAYED)
    await schedule.pause(request.services, by, number)
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_resume"))
async def resume(interaction: discord.Interaction, event: str | None = None) -> None:
    request, by, number = await _about(interaction, event, finding.PAUSED)
    await schedule.resume(request.services, by, number)
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_extend"))
@app_commands.describe(time=text("option.extra_time"), player=text("option.extended_player"))
async def extend(
    interaction: discord.Interaction,
    time: str,
    player: discord.User | None = None,
    event: str | None = None,
) -> None:
    request, by, number = await _about(interaction, event, finding.CURRENT)
    seconds = int(read_duration(time).total_seconds())
    await schedule.extend(request.services, by, number, seconds, person(player) if player else None)
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_cancel"))
async def cancel(interaction: discord.Interaction, event: str | None = None) -> None:
    request, by, number = await _about(interaction, event, finding.CURRENT)
    asking = await schedule.cancel(request.services, by, number, sure=False)
    await _answer(request, asking, taps.CancelEvent(number))


@on_tap(taps.CancelEvent)
async def cancel_event(request: Request, tap: taps.CancelEvent) -> None:
    await schedule.cancel(request.services, await organiser(request), tap.tournament_id, sure=True)
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_add"))
@app_commands.describe(player=text("option.entrant"))
async def add(
    interaction: discord.Interaction, player: discord.User, event: str | None = None
) -> None:
    request, by, number = await _about(interaction, event, finding.CURRENT)
    await entrants.add(request.services, by, number, _human(player))
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_remove"))
@app_commands.describe(player=text("option.entrant"))
async def remove(
    interaction: discord.Interaction, player: discord.User, event: str | None = None
) -> None:
    request, by, number = await _about(interaction, event, finding.CURRENT)
    asking = await entrants.remove(request.services, by, number, person(player), sure=False)
    await _answer(request, asking, taps.RemoveEntrant(number, player.id))


@on_tap(taps.RemoveEntrant)
async def remove_entrant(request: Request, tap: taps.RemoveEntrant) -> None:
    services, by = request.services, await organiser(request)
    whom = await entrants.stored_person(services, by, tap.user_id)
    await entrants.remove(services, by, tap.tournament_id, whom, sure=True)
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_replace"))
@app_commands.describe(player=text("option.entrant"), substitute=text("option.substitute"))
async def replace(
    interaction: discord.Interaction,
    player: discord.User,
    substitute: discord.User,
    event: str | None = None,
) -> None:
    request, by, number = await _about(interaction, event, finding.CURRENT)
    old, new = person(player), _human(substitute)
    asking = await entrants.replace(request.services, by, number, old, new, sure=False)
    await _answer(request, asking, taps.ReplaceEntrant(number, player.id, substitute.id))


@on_tap(taps.ReplaceEntrant)
async def replace_entrant(request: Request, tap: taps.ReplaceEntrant) -> None:
    services, by = request.services, await organiser(request)
    old = await entrants.stored_person(services, by, tap.old_user_id)
    new = await entrants.stored_person(services, by, tap.new_user_id)
    await entrants.replace(services, by, tap.tournament_id, old, new, sure=True)
    await _answer(request)


@takes_event
@tournament.command(description=text("command.tournament_result"))
@app_commands.describe(
    winner=text("option.ruled_winner"), loser=text("option.ruled_loser"), kind=text("option.ruling")
)
@app_commands.choices(kind=choices(Ruling))
async def result(
    interaction: discord.Interaction,
    winner: discord.User,
    loser: discord.User,
    kind: str = Ruling.ADJUDICATED.value,
    event: str | None = None,
) -> None:
    request, by, number = await _about(interaction, event, finding.WITH_RESULTS)
    fixture_id, winner_id = await rulings.fixture_between(
        request.services, by, number, person(winner), person(loser)
    )
    await _rule(request, by, fixture_id, Ruling(kind), winner_id, None)


@on_tap(taps.Rule)
async def confirm_result(request: Request, tap: taps.Rule) -> None:
    by, agreed = await organiser(request), (tap.asked, tap.matches_lost)
    await _rule(request, by, tap.fixture_id, tap.ruling, tap.winner_id, agreed)


async def _rule(
    request: Request,
    by: Organiser,
    fixture_id: int,
    ruling: Ruling,
    winner_id: int,
    agreed: tuple[Asked, int] | None,
) -> None:
    asking = await rulings.rule(request.services, by, fixture_id, ruling, winner_id, agreed)
    yes = asking and taps.Rule(fixture_id, ruling, winner_id, asking.asked, asking.matches_lost)
    await _answer(request, asking, yes)
