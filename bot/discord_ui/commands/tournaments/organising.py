"""The subcommands that run an event, and the answers to their questions."""

from typing import Annotated

import discord
from discord.app_commands import Range

from bot.app.core.callers import Person
from bot.app.times.durations import read_duration
from bot.app.tournaments import finding
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.organising import ending, entrants, rulings, schedule
from bot.app.tournaments.organising.organiser import Asked, Confirmation, Organiser
from bot.app.tournaments.organising.rulings import Ruling
from bot.discord_ui.commands.declaring import Option
from bot.discord_ui.commands.tournaments.group import Event, organiser, tournament
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.taps import Tap
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.questions import organisers_question
from bot.rules.errors import Refusal
from bot.tournaments.divisions import MOST_PLACED_DIVISIONS

Entrant = Annotated[discord.User, "option.entrant"]


async def _about(
    request: Request, event: str | None, preference: finding.Preference
) -> tuple[Organiser, int]:
    by = await organiser(request)
    return by, await finding.meant(request.services, request.caller, event, preference)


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


@tournament("command.tournament_start")
async def start(request: Request, event: Event = None) -> None:
    by, number = await _about(request, event, finding.COMING)
    asking = await schedule.start(request.services, by, number, sure=False)
    await _answer(request, asking, taps.StartEvent(number))


@tournament("command.tournament_pause")
async def pause(request: Request, event: Event = None) -> None:
    by, number = await _about(request, event, finding.BEING_PLAYED)
    await schedule.pause(request.services, by, number)
    await _answer(request)


@tournament("command.tournament_resume")
async def resume(request: Request, event: Event = None) -> None:
    by, number = await _about(request, event, finding.PAUSED)
    await schedule.resume(request.services, by, number)
    await _answer(request)


@tournament("command.tournament_extend")
async def extend(
    request: Request,
    time: Annotated[str, "option.extra_time"],
    player: Annotated[discord.User | None, "option.extended_player"] = None,
    event: Event = None,
) -> None:
    by, number = await _about(request, event, finding.CURRENT)
    seconds = int(read_duration(time).total_seconds())
    await schedule.extend(request.services, by, number, seconds, person(player) if player else None)
    await _answer(request)


@tournament("command.tournament_end")
async def end(request: Request, event: Event = None) -> None:
    by, number = await _about(request, event, finding.BEING_PLAYED)
    asking = await ending.end_early(request.services, by, number, sure=False)
    await _answer(request, asking, taps.EndEvent(number))


@tournament("command.tournament_cancel")
async def cancel(request: Request, event: Event = None) -> None:
    by, number = await _about(request, event, finding.CURRENT)
    asking = await schedule.cancel(request.services, by, number, sure=False)
    await _answer(request, asking, taps.CancelEvent(number))


@tournament("command.tournament_add")
async def add(request: Request, player: Entrant, event: Event = None) -> None:
    by, whom = await organiser(request), _human(player)
    number = await finding.meant_for_entry(request.services, request.caller, event, whom)
    await entrants.add(request.services, by, number, whom)
    await _answer(request)


@tournament("command.tournament_remove")
async def remove(request: Request, player: Entrant, event: Event = None) -> None:
    by, number = await _about(request, event, finding.CURRENT)
    asking = await entrants.remove(request.services, by, number, person(player), sure=False)
    await _answer(request, asking, taps.RemoveEntrant(number, player.id))


@tournament("command.tournament_replace")
async def replace(
    request: Request,
    player: Entrant,
    substitute: Annotated[discord.User, "option.substitute"],
    event: Event = None,
) -> None:
    by, number = await _about(request, event, finding.CURRENT)
    old, new = person(player), _human(substitute)
    asking = await entrants.replace(request.services, by, number, old, new, sure=False)
    await _answer(request, asking, taps.ReplaceEntrant(number, player.id, substitute.id))


@tournament("command.tournament_place")
async def place(
    request: Request,
    player: Entrant,
    division: Annotated[Range[int, 1, MOST_PLACED_DIVISIONS] | None, "option.division"] = None,
    event: Event = None,
) -> None:
    by, number = await _about(request, event, finding.COMING)
    whom = _human(player)
    await entrants.place(request.services, by, number, whom, division)
    key = "league.placed" if division else "league.unplaced"
    await request.tell(key, player=whom.unstored(), n=division)


@tournament("command.tournament_result")
async def result(
    request: Request,
    winner: Annotated[discord.User, "option.ruled_winner"],
    loser: Annotated[discord.User, "option.ruled_loser"],
    kind: Annotated[str, Option("option.ruling", Ruling)] = Ruling.ADJUDICATED.value,
    event: Event = None,
) -> None:
    by, number = await _about(request, event, finding.WITH_RESULTS)
    fixture_id, winner_id = await rulings.fixture_between(
        request.services, by, number, person(winner), person(loser)
    )
    await _rule(request, by, fixture_id, Ruling(kind), winner_id, None)


@on_tap
async def confirm(
    request: Request,
    tap: taps.StartEvent
    | taps.EndEvent
    | taps.CancelEvent
    | taps.CancelOnce
    | taps.CancelAppointment
    | taps.RemoveEntrant
    | taps.ReplaceEntrant,
) -> None:
    services, by = request.services, await organiser(request)
    match tap:
        case taps.StartEvent(number):
            await schedule.start(services, by, number, sure=True)
        case taps.CancelEvent(number):
            await schedule.cancel(services, by, number, sure=True)
        case taps.CancelOnce(number):
            await schedule.cancel(services, by, number, sure=True, only_this=True)
        case taps.EndEvent(number):
            await ending.end_early(services, by, number, sure=True)
        case taps.CancelAppointment(fixture_id, at):
            await schedule.cancel_appointment(services, by, fixture_id, at, sure=True)
        case taps.RemoveEntrant(number, user_id):
            whom = await entrants.stored_person(services, by, user_id)
            await entrants.remove(services, by, number, whom, sure=True)
        case taps.ReplaceEntrant(number, old_id, new_id):
            old = await entrants.stored_person(services, by, old_id)
            new = await entrants.stored_person(services, by, new_id)
            await entrants.replace(services, by, number, old, new, sure=True)
    await _answer(request)


@on_tap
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
