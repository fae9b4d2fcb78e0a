"""Learning the bot and the game."""

from typing import Any

import discord
from discord import app_commands

from bot.app.matches import turns
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.learning import taps, tutorial
from bot.presenter.learning.coaching import try_again_card
from bot.presenter.learning.help import commands_card, help_card, topic_card
from bot.presenter.learning.rules import lesson_card
from bot.presenter.wording.choices import TOPICS


@app_commands.command(name="help", description=text("command.help"))
async def help_(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    await request.reply.private(help_card(await request.own_wording()))


@on_tap(taps.ListCommands)
async def list_commands(request: Request, tap: taps.ListCommands) -> None:
    await request.reply.browse(commands_card(await request.own_wording()))


@on_tap(taps.HelpTopic)
async def open_topic(request: Request, tap: taps.HelpTopic) -> None:
    await request.reply.browse(topic_card(await request.own_wording(), tap.topic))


@app_commands.command(description=text("command.learn"))
async def learn(interaction: discord.Interaction) -> None:
    await open_lesson(Request.of(interaction), taps.OpenLesson(tutorial.LESSONS[0]))


@on_tap(taps.OpenLesson)
async def open_lesson(request: Request, tap: taps.OpenLesson) -> None:
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(tutorial.opening_card(wording, tap.lesson, viewer))


@on_tap(taps.LessonDraft)
async def redraft_lesson(request: Request, tap: taps.LessonDraft) -> None:
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(tutorial.draft_card(wording, tap.lesson, tap.moves, viewer))


@on_tap(taps.LessonPlay)
async def play_lesson(request: Request, tap: taps.LessonPlay) -> None:
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(tutorial.played_card(wording, tap.lesson, tap.moves, viewer))


@on_tap(taps.LessonCube)
async def answer_cube_lesson(request: Request, tap: taps.LessonCube) -> None:
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.browse(tutorial.answered_card(wording, tap.take, viewer))


@on_tap(taps.EndLessons)
async def end_lessons(request: Request, tap: taps.EndLessons) -> None:
    await request.reply.browse(tutorial.closing_card(await request.own_wording()))


@app_commands.command(description=text("command.rules"))
@app_commands.describe(topic=text("option.topic"))
@app_commands.choices(topic=choices(TOPICS))
async def rules(interaction: discord.Interaction, topic: str = TOPICS[0]) -> None:
    await turn_rules(Request.of(interaction), taps.RulesPage(topic))


@on_tap(taps.RulesPage)
async def turn_rules(request: Request, tap: taps.RulesPage) -> None:
    await request.reply.browse(
        lesson_card(await request.own_wording(), tap.topic, await request.viewer())
    )


COMMANDS: list[app_commands.Command[Any, ..., Any]] = [learn, help_, rules]


@on_tap(taps.TryAgain)
async def try_again(request: Request, tap: taps.TryAgain) -> None:
    table, _ = await turns.own_table(request.services, request.caller, tap.ref)
    await request.reply.edit(try_again_card(await request.own_wording(), table.match))
