"""What an entrant does: joining, leaving, and meeting an opponent."""

from typing import Annotated

import discord

from bot.app.core import club
from bot.app.core.crowds import one_at_a_time
from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance
from bot.app.matches.table import Table
from bot.app.tournaments import entering, finding
from bot.app.tournaments.entering import Joined
from bot.app.tournaments.fixtures import appointments, meeting
from bot.app.tournaments.organising import schedule
from bot.discord_ui.commands.tournaments.group import Event, organiser, tournament
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.fixture_cards import my_match_card
from bot.presenter.tournaments.questions import leaving_question, organisers_question
from bot.presenter.wording import Family
from bot.rules.errors import Refusal

JOINED = Family("event.you_", Joined)


@on_tap
async def join(request: Request, tap: taps.Join | taps.CheckIn) -> None:
    async with one_at_a_time(request.caller.channel_id):
        event, joined = await entering.join(request.services, request.caller, tap.tournament_id)
        wording = await request.own_wording()
    when = wording.moment(event.check_in_at or 0)
    await request.reply.private(Card(wording.say(JOINED[joined], when=when)))


@on_tap
async def leave(request: Request, tap: taps.Leave) -> None:
    wording = await request.own_wording()
    left = await entering.leave(request.services, request.caller, tap.tournament_id, tap.sure)
    if not left:
        await request.reply.private(leaving_question(wording, tap.tournament_id))
    else:
        await request.reply.browse(Card(wording.say("event.you_left")))


@on_tap
async def my_match(request: Request, tap: taps.MyMatch) -> None:
    overview = await finding.overview(request.services, tap.tournament_id, request.caller)
    card = my_match_card(await request.own_wording(), overview, request.caller.user_id)
    await request.reply.private(card)


@on_tap
async def open_fixture(request: Request, tap: taps.OpenFixture) -> None:
    if link := await meeting.open_fixture(request.services, request.caller, tap.fixture_id):
        await request.tell("fixture.is_at", link=link)
    else:
        await request.tell("fixture.opening")


@on_tap
async def ready(request: Request, tap: taps.Ready) -> None:
    # A round calls its whole field at once, each pair to a thread of its own.
    async with one_at_a_time(request.caller.server_id):
        outcome = await meeting.ready(request.services, request.caller, tap.fixture_id)
    if isinstance(outcome, Table):
        await request.reply.acknowledge()
    else:
        await request.tell("fixture.you_are_ready", other=outcome)


@tournament("command.tournament_offer")
async def offer(
    request: Request,
    times: Annotated[str, "option.times"],
    opponent: Annotated[discord.User | None, "option.offered_to"] = None,
    event: Event = None,
) -> None:
    services, caller = request.services, request.caller
    request.spend(Allowance.CHALLENGES)
    number = await finding.meant(services, caller, event, finding.BEING_PLAYED)
    other = person(opponent) if opponent else None
    fixture_id = await appointments.fixture_to_arrange(services, caller, number, other)
    moments = await club.read_times(services, caller, times)
    await appointments.offer(services, caller, fixture_id, moments)
    wording = await request.own_wording()
    shown = [wording.when(moment, "F") for moment in moments]
    await request.tell("fixture.you_offered", times=shown)


@on_tap
async def accept_time(request: Request, tap: taps.AcceptTime) -> None:
    request.spend(Allowance.CHALLENGES)
    if await appointments.accept(request.services, request.caller, tap.fixture_id, tap.at):
        await request.reply.acknowledge()
    else:
        await request.tell("fixture.you_accepted")


@on_tap
async def withdraw_time(request: Request, tap: taps.WithdrawTime) -> None:
    await appointments.withdraw(request.services, request.caller, tap.fixture_id, tap.at)
    wording = await request.own_wording()
    await request.tell("fixture.you_withdrew", when=wording.when(tap.at, "F"))


@on_tap
async def ask_to_cancel(request: Request, tap: taps.AskToCancel) -> None:
    """An organiser who is one of the two players asks like any player."""
    services, wording = request.services, await request.own_wording()
    request.spend(Allowance.CHALLENGES)
    try:
        if await appointments.ask_to_cancel(services, request.caller, tap.fixture_id, tap.at):
            await request.reply.acknowledge()
        else:
            await request.tell("fixture.you_asked_to_cancel")
    except Refusal as refusal:
        if refusal.cause is not Cause.NOT_A_PLAYER:
            raise
        by, yes = await organiser(request), taps.CancelAppointment(tap.fixture_id, tap.at)
        if asking := await schedule.cancel_appointment(services, by, tap.fixture_id, tap.at, False):
            await request.reply.private(organisers_question(wording, asking, yes))
