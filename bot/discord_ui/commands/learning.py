"""Learning the bot and the game."""

from typing import Annotated

from bot.app.matches import turns
from bot.discord_ui.commands.declaring import Option, command
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.learning import taps, tutorial
from bot.presenter.learning.coaching import try_again_card
from bot.presenter.learning.help import commands_card, help_card, topic_card
from bot.presenter.learning.rules import lesson_card
from bot.presenter.wording.choices import TOPICS


@command("command.help")
async def help_(request: Request) -> None:
    await request.reply.private(help_card(await request.own_wording()))


@on_tap
async def list_commands(request: Request, tap: taps.ListCommands) -> None:
    await request.reply.browse(commands_card(await request.own_wording()))


@on_tap
async def open_topic(request: Request, tap: taps.HelpTopic) -> None:
    await request.reply.browse(topic_card(await request.own_wording(), tap.topic))


@command("command.learn")
async def learn(request: Request) -> None:
    await turn_lesson(request, taps.OpenLesson(tutorial.LESSONS[0]))


@on_tap
async def turn_lesson(request: Request, tap: tutorial.LessonTap) -> None:
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(tutorial.card_after(wording, tap, viewer))


@command("command.rules")
async def rules(
    request: Request, topic: Annotated[str, Option("option.topic", TOPICS)] = TOPICS[0]
) -> None:
    await turn_rules(request, taps.RulesPage(topic))


@on_tap
async def turn_rules(request: Request, tap: taps.RulesPage) -> None:
    await request.reply.browse(
        lesson_card(await request.own_wording(), tap.topic, await request.viewer())
    )


@on_tap
async def try_again(request: Request, tap: taps.TryAgain) -> None:
    table, _ = await turns.own_table(request.services, request.caller, tap.ref)
    await request.reply.edit(try_again_card(await request.own_wording(), table.match))
