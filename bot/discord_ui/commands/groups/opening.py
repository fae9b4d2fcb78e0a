"""Posts the lobby of a new group table."""

from bot.app.groups import delivery, lobbies
from bot.app.groups.lobbies import Lobby
from bot.app.matches import open_games
from bot.app.matches.terms import GroupKind
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.posting.tables.lobbies import LOBBY_CARDS, show_lobby


async def restore_message(request: Request, kind: GroupKind) -> None:
    """A table that is in the way may have had its message deleted, which is not reported."""
    services = request.services
    if (group := await lobbies.open_here(services.db.reader, request.caller, kind)) is None:
        return
    if group.match_id:
        await request.boards.redraw(await open_games.numbered(services, group.match_id))
    else:
        await _restore_lobby(request, group.id)


async def restore_lobbies(request: Request) -> None:
    for kind in GroupKind:
        group = await lobbies.open_here(request.services.db.reader, request.caller, kind)
        if group and group.match_id is None:
            await _restore_lobby(request, group.id)


async def _restore_lobby(request: Request, group_id: int) -> None:
    async with request.boards.lobby_lock(group_id):
        await show_lobby(request.services, request.poster, group_id)


async def post_lobby(request: Request, lobby: Lobby) -> None:
    card = LOBBY_CARDS[lobby.group.kind](await request.server_wording(), lobby)
    async with request.boards.lobby_lock(lobby.group.id):
        sent = await request.reply.public(card)
        await delivery.lobby_shown(request.services, lobby.group, sent.id)
