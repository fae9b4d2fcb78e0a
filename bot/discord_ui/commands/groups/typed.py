"""The usual typed commands, for someone whose only game here is at a group table."""

from bot.app.core.errors import Cause
from bot.app.groups import lobbies
from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.discord_ui.commands.groups import chouette_turns, teams
from bot.discord_ui.interactions.requests import Request
from bot.rules.actions import Action
from bot.rules.errors import Refusal

_NO_OWN_GAME = (Cause.NO_GAME, Cause.ACCEPT_FIRST, Cause.GAME_IN_THREAD)
_ACT = {GroupKind.TEAM: teams.act_as_typed, GroupKind.CHOUETTE: chouette_turns.act_as_typed}


async def group_table(request: Request, refusal: Refusal) -> Table:
    """The table that a command means if it found no game of the caller's own. Otherwise raises."""
    if refusal.cause in _NO_OWN_GAME:
        own_only = refusal.cause is not Cause.NO_GAME
        if table := await lobbies.table_here(request.services, request.caller, own_only):
            return table
    raise refusal


async def act_in_group(request: Request, table: Table, action: Action) -> None:
    assert table.terms.group is not None
    await _ACT[table.terms.group](request, table, action)
