"""`/report`, for a match that was played elsewhere."""

from dataclasses import replace
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.app.core.rate_limits import Allowance
from bot.app.tournaments.reports import reporting
from bot.app.tournaments.reports.claims import Claim, ReportCause
from bot.app.tournaments.reports.report import REPORT_CARD
from bot.discord_ui.commands.declaring import command
from bot.discord_ui.commands.study import attachments
from bot.discord_ui.commands.tournaments.group import organiser
from bot.discord_ui.interactions.requests import Request, person
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.reports import AnswerReport, Settle, fixture_question
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH


@command("command.report", public=True)
async def report(
    request: Request,
    opponent: Annotated[discord.User, "option.report_opponent"],
    winner: Annotated[discord.User, "option.report_winner"],
    length: Annotated[Range[int, 1, MAX_LENGTH], "option.report_length"],
    score: Annotated[str | None, "option.report_score"] = None,
    date: Annotated[str | None, "option.report_date"] = None,
    file: Annotated[discord.Attachment | None, "option.report_file"] = None,
) -> None:
    """If the winner is neither the caller nor the opponent, the match was between those two."""
    services, caller = request.services, request.caller
    if opponent.bot or winner.bot:
        raise Refusal(ReportCause.REPORT_BOT)
    loser = caller.person if winner.id == opponent.id else person(opponent)
    claim = Claim(person(winner), loser, length, score, date)
    if file:
        request.spend(Allowance.REVIEWS)
        record = await attachments.as_record(request, file, reporting.read_file)
        claim = replace(claim, record=record)
    made = await reporting.make(services, caller, claim, await _is_organiser(request))
    if made.to_ask_about:
        await request.reply.private(fixture_question(await request.own_wording(), made))
    else:
        await request.sender.answer(request.reply, REPORT_CARD, made.report.id)


async def _is_organiser(request: Request) -> bool:
    try:
        await organiser(request)
    except Refusal:
        return False
    return True


@on_tap
async def settle(request: Request, tap: Settle) -> None:
    services, caller, may = request.services, request.caller, await _is_organiser(request)
    await reporting.choose_fixture(services, caller, tap.number, tap.fixture_id or None, may)
    await request.sender.answer(request.reply, REPORT_CARD, tap.number)


@on_tap
async def answer_report(request: Request, tap: AnswerReport) -> None:
    await reporting.answer(request.services, request.caller, tap.number, tap.agrees)
    if not await request.sender.redraw(request.reply, request.caller.message_id or 0):
        await request.reply.acknowledge()
