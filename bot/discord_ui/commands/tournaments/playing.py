"""What an entrant does: joining, leaving, and meeting an opponent."""

import discord
from discord import app_commands

from bot.app.core import club
from bot.app.core.crowds import one_at_a_time
from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance
from bot.app.matches.table import Table
from bot.app.tournaments import entering, finding
from bot.app.tournaments.entering import Joined
from bot.app.tournaments.fixtures import appointments, meeting
from bot.app.tournaments.organising import schedule
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.commands.tournaments.group import organiser, takes_event, tournament
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.fixture_cards import my_match_card
from bot.presenter.tournaments.questions import leaving_question, organisers_question
from bot.presenter.wording import Family
from bot.rules.errors import Refusal

JOINED = Family("event.you_", Joined)


@on_tap(taps.Join)
async def join(request: Request, tap: taps.Join) -> None:
    async with one_at_a_time(request.caller.channel_id):
        event, joined = await entering.join(request.services, request.caller, tap.tournament_id)
        wording = await request.own_wording()
    when = wording.moment(event.check_in_at or 0)
    await request.reply.private(Card(wording.say(JOINED[joined], when=when)))


@on_tap(taps.CheckIn)
async def check_in(request: Request, tap: taps.CheckIn) -> None:
    await join(request, taps.Join(tap.tournament_id))


@on_tap(taps.Leave)
async def leave(request: Request, tap: taps.Leave) -> None:
    wording = await request.own_wording()
    left = await entering.leave(request.services, request.caller, tap.tournament_id, tap.sure)
    if not left:
        await request.reply.private(leaving_question(wording, tap.tournament_id))
    else:
        await request.reply.browse(Card(wording.say("event.you_left")))


@on_tap(taps.MyMatch)
async def my_match(request: Request, tap: taps.MyMatch) -> None:
    overview = await finding.overview(request.services, tap.tournament_id, request.caller)
    card = my_match_card(await request.own_wording(), overview, request.caller.user_id)
    await request.reply.private(card)


@on_tap(taps.Ready)
async def ready(request: Request, tap: taps.Ready) -> None:
    # A round calls its whole field at once, each pair to a thread of its own.
    async with one_at_a_time(request.caller.server_id):
        outcome = await meeting.ready(request.services, request.caller, tap.fixture_id)
    if isinstance(outcome, Table):
        await request.reply.acknowledge()
    else:
        told = (await request.own_wording()).say("fixture.you_are_ready", other=outcome)
        await request.reply.private(Card(told))


@takes_event
@tournament.command(description=text("command.tournament_offer"))
@app_commands.describe(times=text("option.times"), opponent=text("option.offered_to"))
async def offer(
    interaction: discord.Interaction,
    times: str,
    opponent: discord.User | None = None,
    event: str | None = None,
) -> None:
    request = Request.of(interaction)
    services, caller = request.services, request.caller
    request.spend(Allowance.CHALLENGES)
    number = await finding.meant(services, caller, event, finding.BEING_PLAYED)
    other = person(opponent) if opponent else None
    fixture_id = await appointments.fixture_to_arrange(services, caller, number, other)
    moments = await club.read_times(services, caller, times)
    await appointments.offer(services, caller, fixture_id, moments)
    wording = await request.own_wording()
    shown = [wording.when(moment, "F") for moment in moments]
    await request.reply.private(Card(wording.say("fixture.you_offered", times=shown)))


@on_tap(taps.AcceptTime)
async def accept_time(request: Request, tap: taps.AcceptTime) -> None:
    request.spend(Allowance.CHALLENGES)
    if await appointments.accept(request.services, request.caller, tap.fixture_id, tap.at):
        await request.reply.acknowledge()
    else:
        await request.reply.private(Card((await request.own_wording()).say("fixture.you_accepted")))


@on_tap(taps.WithdrawTime)
async def withdraw_time(request: Request, tap: taps.WithdrawTime) -> None:
    await appointments.withdraw(request.services, request.caller, tap.fixture_id, tap.at)
    wording = await request.own_wording()
    told = wording.say("fixture.you_withdrew", when=wording.when(tap.at, "F"))
    await request.reply.private(Card(told))


@on_tap(taps.AskToCancel)
async def ask_to_cancel(request: Request, tap: taps.AskToCancel) -> None:
    """An organiser who is one of the two players asks like any player."""
    services, wording = request.services, await request.own_wording()
    request.spend(Allowance.CHALLENGES)
    try:
        if await appointments.ask_to_cancel(services, request.caller, tap.fixture_id, tap.at):
            await request.reply.acknowledge()
        else:
            await request.reply.private(Card(wording.say("fixture.you_asked_to_cancel")))
    except Refusal as refusal:
        if refusal.cause is not Cause.NOT_A_PLAYER:
            raise
        by, yes = await organiser(request), taps.CancelAppointment(tap.fixture_id, tap.at)
        if asking := await schedule.cancel_appointment(services, by, tap.fixture_id, tap.at, False):
            await request.reply.private(organisers_question(wording, asking, yes))


@on_tap(taps.CancelAppointment)
async def cancel_appointment(request: Request, tap: taps.CancelAppointment) -> None:
    by = await organiser(request)
    await schedule.cancel_appointment(request.services, by, tap.fixture_id, tap.at, sure=True)
    await request.reply.browse(Card((await request.own_wording()).say("event.done")))
