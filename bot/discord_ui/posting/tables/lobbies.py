"""Keeps a group table's lobby showing who has joined."""

from bot.app.groups import delivery, lobbies
from bot.app.matches.terms import GroupKind
from bot.app.services import Services
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.send_errors import NotPosted
from bot.presenter.groups.chouettes import scores
from bot.presenter.groups.teams import tables as team_tables
from bot.presenter.wording import Wording

LOBBY_CARDS = {GroupKind.TEAM: team_tables.lobby_card, GroupKind.CHOUETTE: scores.lobby_card}


async def show_lobby(services: Services, poster: Poster, group_id: int) -> None:
    """Call with the lobby's lock held. One that was deleted is posted again."""
    lobby = await lobbies.lobby_of(services.db.reader, group_id)
    group, message_id = lobby.group, lobby.group.message_id
    if group.match_id:
        return
    card = LOBBY_CARDS[group.kind](Wording(lobby.server.language), lobby)
    try:
        message_id = await poster.keep(group.where, message_id, card, f"lobby {group.id}")
    except NotPosted as failure:
        if not failure.permanent:
            return
    await delivery.lobby_shown(services, group, message_id)
