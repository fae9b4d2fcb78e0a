"""The background work of group tables."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.app.groups import delivery, lobbies
from bot.app.groups.chouettes import deadlines
from bot.app.groups.group import Stage
from bot.app.groups.teams import judging, voting
from bot.app.matches import open_games
from bot.app.matches.terms import GroupKind
from bot.app.services import Services
from bot.discord_ui.gateway.background import Duty
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.posting.tables.boards import Boards
from bot.discord_ui.posting.tables.lobbies import show_lobby

_ATTEND = {GroupKind.TEAM: voting.attend, GroupKind.CHOUETTE: deadlines.attend}


def group_duties(
    services: Services, poster: Poster, boards: Boards, can_hear: Callable[[int], Awaitable[bool]]
) -> list[Duty[Any]]:
    async def show(group_id: int) -> None:
        # In case it fails. Once it is delivered, this time is replaced.
        await delivery.put_off_showing(services, group_id)
        async with boards.lobby_lock(group_id):
            group = await delivery.current(services, group_id)
            if group.show_at and group.match_id is None:
                await show_lobby(services, poster, group_id)
        if group.show_at and group.match_id:
            await boards.redraw(await open_games.numbered(services, group.match_id))

    async def attend(group_id: int) -> None:
        group = await delivery.current(services, group_id)
        if group.stage is Stage.LOBBY:
            await lobbies.lapse(services, group_id)
        elif table := await _ATTEND[group.kind](services, group_id, can_hear):
            await boards.redraw(table)

    set_aside = partial(delivery.set_aside, services)
    return [
        Duty("attend to group", partial(delivery.due, services), attend, set_aside),
        Duty("show group", partial(delivery.behind, services), show, set_aside),
        Duty(
            "judge votes of match",
            partial(judging.due, services),
            partial(judging.judge, services),
            partial(judging.give_up, services),
            at_once=1,
        ),
    ]
