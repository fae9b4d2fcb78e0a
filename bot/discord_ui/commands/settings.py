"""Each person's own data: `/settings`, `/holiday` and `/forget`."""

from typing import Annotated

from discord.app_commands import Range

from bot.app.admin import forgetting, holidays
from bot.app.core import settings as preferences
from bot.app.games import open_games
from bot.discord_ui.commands.declaring import Option, command
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.matches.holidays import EndHoliday, holiday_card
from bot.presenter.servers import confirmations
from bot.presenter.servers.confirmations import EVERYWHERE, confirm_forget
from bot.presenter.servers.settings import CHOICES, NEEDING_A_SERVER, Choose, settings_card
from bot.presenter.wording.venues import Venue


@command("command.settings")
async def settings(
    request: Request,
    quick: Annotated[bool | None, "option.quick"] = None,
    theme: Annotated[str | None, Option("option.theme", CHOICES["theme"])] = None,
    home: Annotated[str | None, Option("option.home", CHOICES["home_left"])] = None,
    text_board: Annotated[bool | None, "option.text_board"] = None,
    language: Annotated[str | None, Option("option.own_language", CHOICES["language"])] = None,
    auto_roll: Annotated[bool | None, "option.auto_roll"] = None,
    coach: Annotated[bool | None, "option.coach"] = None,
    name_on_page: Annotated[bool | None, "option.name_on_page"] = None,
    call_me: Annotated[bool | None, "option.call_me"] = None,
) -> None:
    given = {
        "quick": quick,
        "theme": theme,
        "home_left": home,
        "text_board": text_board,
        "language": language,
        "auto_roll": auto_roll,
        "coach": coach,
        "name_on_page": name_on_page,
        "call_me": call_me,
    }
    changes = {
        name: CHOICES[name][value] if isinstance(value, str) else value
        for name, value in given.items()
        if value is not None
    }
    await request.reply.private(await _changed(request, changes))


@on_tap
async def choose(request: Request, tap: Choose) -> None:
    await request.reply.edit(
        await _changed(request, {tap.setting: CHOICES[tap.setting][tap.choice]})
    )


async def _changed(request: Request, changes: dict[str, object]) -> Card:
    if changes.keys() & NEEDING_A_SERVER:
        request.require(Venue.HOME_SERVER)
    if changes:
        await preferences.change_own(request.services, request.caller, **changes)
    return settings_card(await request.own_wording(), await request.viewer())


@command("command.holiday")
async def holiday(
    request: Request,
    days: Annotated[Range[int, 1, holidays.DAYS_A_YEAR] | None, "option.holiday_days"] = None,
) -> None:
    services, caller = request.services, request.caller
    found = await (
        holidays.start(services, caller, days) if days else holidays.balance(services, caller)
    )
    await request.reply.private(holiday_card(await request.own_wording(), found))


@on_tap
async def end_holiday(request: Request, tap: EndHoliday) -> None:
    found = await holidays.end(request.services, request.caller)
    await request.reply.edit(holiday_card(await request.own_wording(), found, ended=True))


@command("command.forget")
async def forget(request: Request) -> None:
    await ask_to_forget(request, confirmations.AskToForget())


@on_tap
async def ask_to_forget(request: Request, tap: confirmations.AskToForget) -> None:
    open_here = len((await open_games.inbox(request.services, request.caller)).tables)
    elsewhere = await forgetting.known_elsewhere(request.services, request.caller)
    await request.reply.private(confirm_forget(await request.own_wording(), open_here, elsewhere))


@on_tap
async def confirmed(request: Request, tap: confirmations.Forget) -> None:
    wording = await request.own_wording()
    await forgetting.forget(request.services, request.caller, everywhere=tap.where == EVERYWHERE)
    await request.reply.edit(Card(wording.say("reply.forgotten")))
