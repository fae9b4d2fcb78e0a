"""A reviewed match, as a file for GNU Backgammon."""

import asyncio

from bot.app.core.errors import Cause
from bot.app.study import exports
from bot.discord_ui.interactions.rate_limits import Allowance
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.study.exports import ExportSgf, analysed_sgf, export_card
from bot.rules.errors import Refusal


@on_tap(ExportSgf)
async def export_sgf(request: Request, tap: ExportSgf) -> None:
    if not request.reply.can_attach:
        raise Refusal(Cause.NO_FILES)
    request.spend(Allowance.DIAGRAMS)
    wording = await request.own_wording()
    export = await exports.load(request.services, request.caller, tap.review_id)
    content = await asyncio.to_thread(analysed_sgf, wording, *export)
    await request.reply.private(export_card(wording, tap.review_id, content))
