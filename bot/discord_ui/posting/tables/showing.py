"""What a table's message shows and whom it pings, for each kind of table."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.app.groups.chouettes import views as chouette_views
from bot.app.groups.teams import views as team_views
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery import pings
from bot.app.matches.delivery.updates import Update
from bot.app.matches.terms import GroupKind
from bot.app.services import Services
from bot.presenter.cards import Card
from bot.presenter.groups.chouettes.boards import chouette_card
from bot.presenter.groups.teams.tables import team_board_card
from bot.presenter.matches.board_cards import board_card
from bot.presenter.wording import Wording


class Showing(NamedTuple):
    card: Callable[[Wording], Card]
    to_ping: Sequence[int] = ()
    delivered: Callable[[], Awaitable[None]] | None = None
    """Starts the waits that the table keeps for itself."""


async def showing_of(
    services: Services, update: Update, notice: Notice | None, asked_for: bool
) -> Showing:
    if kind := update.table.terms.group:
        return await _GROUPS[kind](services, update)
    to_ping = pings.whom(services, update, notice, asked_for)
    return Showing(partial(board_card, update=update, ping=to_ping, notice=notice), to_ping)


async def _team_game(services: Services, update: Update) -> Showing:
    view = await team_views.view_of(services, update.table)
    delivered = partial(team_views.shown, services, view)
    return Showing(partial(team_board_card, update, view), delivered=delivered)


async def _chouette(services: Services, update: Update) -> Showing:
    view = await chouette_views.view_of(services, update.table)
    delivered = partial(chouette_views.shown, services, view)
    return Showing(partial(chouette_card, update, view), view.to_ping, delivered)


_GROUPS = {GroupKind.TEAM: _team_game, GroupKind.CHOUETTE: _chouette}
