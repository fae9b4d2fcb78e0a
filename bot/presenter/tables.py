"""Picks the card for a table by its kind, so that no front end has to."""

from functools import partial

from bot.app.core.parties import Party
from bot.app.games.own_view import OwnView
from bot.app.groups.chouettes.playing import ChouetteQuestion
from bot.app.groups.chouettes.table import ChouetteView
from bot.app.groups.lobbies import Lobby
from bot.app.groups.teams.table import ResignationBallot, TeamView
from bot.app.groups.teams.voting import BallotPaper, Voted
from bot.app.matches.delivery.showing import Showing
from bot.app.matches.duel import DuelQuestion
from bot.app.matches.hooks import PrivateAnswer
from bot.app.matches.terms import GroupKind
from bot.presenter.cards import Card
from bot.presenter.groups.chouettes import private, scores
from bot.presenter.groups.chouettes.boards import chouette_card
from bot.presenter.groups.chouettes.stakes import with_stakes
from bot.presenter.groups.teams import tables as team_tables
from bot.presenter.groups.teams.ballots import ballot_card, cast_card, resign_card
from bot.presenter.groups.teams.tables import team_board_card
from bot.presenter.matches.board_cards import board_card
from bot.presenter.matches.confirmations import QUESTIONS
from bot.presenter.matches.more import Additions, more_card
from bot.presenter.matches.watching import watch_card
from bot.presenter.servers.confirmations import forget_button
from bot.presenter.wording.sentences import Wording
from bot.presenter.wording.venues import Venue
from bot.rules.drafts import Moves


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


def onlookers_card(wording: Wording, showing: Showing, viewer: Party) -> Card:
    update, view = showing
    if isinstance(view, ChouetteView):
        stakes = partial(with_stakes, wording, view.game, view.parties)
        return watch_card(wording, update, viewer, stakes)
    return watch_card(wording, update, viewer)


def own_card(wording: Wording, own: OwnView, viewer: Party, tapped: Moves, note: str) -> Card:
    """Returns the private board behind More."""
    (update, view), draft, additions = own.showing, own.draft(tapped), Additions()
    match view:
        case TeamView():
            additions = team_tables.behind_more(wording, update, view, viewer, draft)
        case ChouetteView():
            additions = private.behind_more(wording, view, viewer, draft, update.now)
    if wording.venue < Venue.HOME_SERVER:
        forget = forget_button(wording)
        additions = additions._replace(options=[*additions.options, forget])
    return more_card(wording, own, viewer, draft, note, additions)


def private_card(wording: Wording, answer: PrivateAnswer, viewer: Party) -> Card:
    match answer:
        case DuelQuestion(table, seat, choice):
            return QUESTIONS[choice](wording, table, seat)
        case ResignationBallot(table):
            return resign_card(wording, table)
        case BallotPaper():
            return ballot_card(wording, answer, viewer)
        case Voted():
            return cast_card(wording, answer)
        case ChouetteQuestion():
            return private.question_card(wording, answer)
    raise TypeError(type(answer))


def lobby_card(wording: Wording, lobby: Lobby) -> Card:
    cards = {GroupKind.TEAM: team_tables.lobby_card, GroupKind.CHOUETTE: scores.lobby_card}
    return cards[lobby.group.kind](wording, lobby)
