"""Tells a channel what came of a match's alarm."""

from bot.app.matches import alarms, delivery
from bot.app.services import Services
from bot.discord_ui.posting.boards import Boards
from bot.discord_ui.posting.poster import NotPosted, Poster
from bot.presenter.matches.clocks import notice_card
from bot.presenter.wording import Wording


async def post_due(services: Services, poster: Poster, boards: Boards, match_id: int) -> None:
    due = await alarms.do_due_work(services, match_id)
    if due is None:
        return
    table, notice = due
    if notice is None:
        await boards.show(table)
        return
    card = notice_card(Wording(table.server.language), table, notice, services.now())
    try:
        await poster.post(table.place.where, card, f"{notice}{table.ref}")
    except NotPosted as failure:
        if failure.channel_closed:
            await delivery.park(services, table, charge=False)
        # Any other permanent refusal leaves commands working, so the clock runs on unannounced.
        if failure.channel_closed or not failure.permanent:
            return
    await alarms.notified(services, table, notice)
