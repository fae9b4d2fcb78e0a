"""Posts the lobby of a new group table."""

from bot.app.groups import lobbies
from bot.app.groups.group import LOBBY_CARD
from bot.app.matches import open_games
from bot.app.matches.terms import GroupKind
from bot.discord_ui.interactions.requests import Request


async def restore_message(request: Request, kind: GroupKind) -> None:
    """A table that is in the way may have had its message deleted, which is not reported."""
    services = request.services
    if (group := await lobbies.open_here(services.db.reader, request.caller, kind)) is None:
        return
    if group.match_id:
        await request.boards.redraw(await open_games.numbered(services, group.match_id))
    else:
        await request.sender.refresh(LOBBY_CARD, group.id)


async def restore_lobbies(request: Request) -> None:
    for kind in GroupKind:
        group = await lobbies.open_here(request.services.db.reader, request.caller, kind)
        if group and group.match_id is None:
            await request.sender.refresh(LOBBY_CARD, group.id)
