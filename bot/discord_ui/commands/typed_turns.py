"""Playing by slash command."""

from typing import Annotated

from bot.app.groups import lobbies
from bot.app.groups.group import LOBBY_CARD
from bot.app.matches import acting
from bot.discord_ui.commands.declaring import Option, command
from bot.discord_ui.interactions import answers
from bot.discord_ui.interactions.requests import Request
from bot.presenter.matches.board_cards import position_card
from bot.presenter.wording.choices import LEVELS
from bot.rules import actions
from bot.rules.events import Ending
from bot.rules.match import Level


async def _plays(request: Request, typed: str) -> list[tuple[str, str]]:
    plays = await acting.suggestions(request.services, request.caller, typed)
    # Discord may send a choice's name in place of its value, so the two are the same.
    return [(str(play), str(play)) for play in plays]


@command("command.move", public=True)
async def move(
    request: Request, play: Annotated[str, Option("option.play", complete=_plays)]
) -> None:
    await _act(request, actions.Move(play))


@command("command.roll", public=True)
async def roll(request: Request) -> None:
    await _act(request, actions.RollDice())


@command("command.double", public=True)
async def double(request: Request) -> None:
    await _act(request, actions.Double())


@command("command.take", public=True)
async def take(request: Request) -> None:
    await _act(request, actions.AnswerDouble(take=True))


@command("command.pass", public=True)
async def pass_(request: Request) -> None:
    await _act(request, actions.AnswerDouble(take=False))


@command("command.beaver", public=True)
async def beaver(request: Request) -> None:
    await _act(request, actions.Beaver())


@command("command.resign", public=True)
async def resign(
    request: Request, level: Annotated[str, Option("option.level", LEVELS)] = "single"
) -> None:
    if level == "match":
        await _act(request, actions.Forfeit(Ending.CONCEDED))
    else:
        await _act(request, actions.Resign(Level[level.upper()]))


async def _act(request: Request, action: actions.Action) -> None:
    await answers.show(request, await acting.act_as_typed(request.services, request.caller, action))


@command("command.board", public=True)
async def board(request: Request) -> None:
    for group in await lobbies.all_here(request.services.db.reader, request.caller):
        await request.sender.refresh(LOBBY_CARD, group.id)
    table = await acting.board_wanted(request.services, request.caller)
    await request.boards.show(table, request.reply, afresh=True)


@command("command.position")
async def position(request: Request) -> None:
    table = await acting.table_meant(request.services, request.caller)
    await request.reply.private(position_card(await request.own_wording(), table))
