"""Shows what came of an action at any kind of table, and leads the player on to their next game."""

from dataclasses import replace

from bot.app import sign_ins
from bot.app.core.errors import Cause
from bot.app.games import own_view
from bot.app.groups.teams.voting import Voted
from bot.app.matches.hooks import Answer, Noted, PrivateAnswer
from bot.app.matches.table import Table
from bot.app.sign_ins import Links
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.transport.messages import taps_on
from bot.presenter.cards import Card
from bot.presenter.matches.taps import More, Try
from bot.presenter.matches.watching import open_button
from bot.presenter.table_taps import Acknowledged, AidsStopped, Redrawn
from bot.presenter.tables import own_card, private_card
from bot.rules.errors import Refusal


async def show(request: Request, answer: Answer) -> None:
    reply = request.reply
    if isinstance(answer, Redrawn):
        await request.boards.redraw(answer.table, reply)
    elif not isinstance(answer, Table):
        await reply.browse(await _private(request, answer))
    elif reply.on_private_message:
        await lead_on(request, answer)
        await request.boards.show(answer, reply)
    else:
        await request.boards.show(answer, reply)
        if following := await own_view.to_offer(request.services, request.caller, answer):
            await reply.follow_up(await more(request, following.id, note="more.next"))


async def _private(request: Request, answer: PrivateAnswer) -> Card:
    match answer:
        case Acknowledged(key, disc):
            return Card((await request.own_wording()).say(key, disc=disc))
        case AidsStopped(match_id):
            return await more(request, match_id, note="team.aids_stopped")
        case Noted(match_id):
            return await more(request, match_id)
        case Voted(table=table):
            if following := await own_view.to_offer(request.services, request.caller, table):
                return await more(request, following.id, note="team.counted_next")
    return private_card(await request.own_wording(), answer, await request.viewer())


async def lead_on(request: Request, table: Table, note: str = "") -> bool:
    """Makes the tapped private message show the game to play now, if it is of further use."""
    services, caller, reply = request.services, request.caller, request.reply
    is_here = table.place.where == request.where
    if is_here and not any(isinstance(tap, More) for tap in taps_on(reply.tapped)):
        following = await own_view.to_offer(services, caller, table)
    else:
        following = await own_view.after_acting(services, caller, table) or table
    if following:
        note = note if following.id == table.id else "more.next"
        await reply.edit(await more(request, following.id, note=note))
    return following is not None


async def more(request: Request, match_id: int, tried: Try | None = None, note: str = "") -> Card:
    """Returns the caller's private view of a table. `note` is the key of its first line."""
    services, caller = request.services, request.caller
    own = await own_view.of(services, caller, match_id)
    wording, viewer = await request.own_wording(), await request.viewer()
    if tried and (own.seating is None or own.seating.ref != tried.ref):
        raise Refusal(Cause.OLD_BOARD)
    card = own_card(wording, own, viewer, tried.moves if tried else (), note)
    if not (links := services[Links]).address:
        return card
    await sign_ins.note_table(services, caller, own.table)
    return replace(card, own_link=open_button(wording, links.make(caller, match_id)))
