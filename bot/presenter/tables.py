"""Picks the card for a table by its kind, so that no front end has to."""

from bot.app.groups.chouettes.views import ChouetteView
from bot.app.groups.lobbies import Lobby
from bot.app.groups.teams.views import TeamView
from bot.app.matches.delivery.showing import Showing
from bot.app.matches.terms import GroupKind
from bot.presenter.cards import Card
from bot.presenter.groups.chouettes import scores
from bot.presenter.groups.chouettes.boards import chouette_card
from bot.presenter.groups.teams import tables as team_tables
from bot.presenter.groups.teams.tables import team_board_card
from bot.presenter.matches.board_cards import board_card
from bot.presenter.wording.sentences import Wording


def shared_card(wording: Wording, showing: Showing) -> Card:
    """Returns the board that everyone at a table sees."""
    update, view = showing
    match view:
        case TeamView():
            return team_board_card(update, view, wording)
        case ChouetteView():
            return chouette_card(update, view, wording)
        case _:
            return board_card(wording, update, view.to_ping)


def lobby_card(wording: Wording, lobby: Lobby) -> Card:
    cards = {GroupKind.TEAM: team_tables.lobby_card, GroupKind.CHOUETTE: scores.lobby_card}
    return cards[lobby.group.kind](wording, lobby)
