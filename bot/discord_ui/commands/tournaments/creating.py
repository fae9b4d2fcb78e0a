"""`/tournament create`."""

from typing import Annotated

import discord
from discord.app_commands import Range

from bot.app.core import club
from bot.app.times.durations import read_duration
from bot.app.tournaments import creating
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.options import EventPace, Options, Repeat, Seeding, usual_pace
from bot.app.tournaments.tournament import EVENT_CARD
from bot.discord_ui.commands.declaring import Option
from bot.discord_ui.commands.tournaments.group import Series, organiser, tournament
from bot.discord_ui.interactions.requests import Request
from bot.presenter.cards import Card
from bot.presenter.wording import Family
from bot.presenter.wording.figures import local_time
from bot.presenter.wording.markup import verbatim
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH
from bot.tournaments.competition import FEWEST_ENTRANTS, MOST_ENTRANTS, Format

NEEDED = Family(
    "permission.",
    [
        "view_channel",
        "send_messages",
        "attach_files",
        "read_message_history",
        "create_public_threads",
        "send_messages_in_threads",
    ],
)
PACE_CHOICE = Family("choice.event_", EventPace)
_USUAL = Options()


@tournament("command.tournament_create")
async def create(
    request: Request,
    name: Annotated[str, "option.event_name"],
    format: Annotated[str, Option("option.format", Format)] = _USUAL.format.value,
    length: Annotated[Range[int, 1, MAX_LENGTH], "option.event_length"] = _USUAL.length,
    pace: Annotated[str | None, Option("option.event_pace", EventPace, PACE_CHOICE)] = None,
    start: Annotated[str | None, "option.start"] = None,
    repeat: Annotated[str | None, Option("option.repeat", Repeat)] = None,
    final_length: Annotated[Range[int, 1, MAX_LENGTH] | None, "option.final_length"] = None,
    rounds: Annotated[Range[int, 1, 20] | None, "option.rounds"] = None,
    lives: Annotated[Range[int, 2, 3], "option.lives"] = _USUAL.lives,
    limit: Annotated[
        Range[int, FEWEST_ENTRANTS, MOST_ENTRANTS], "option.entry_limit"
    ] = MOST_ENTRANTS,
    rated: Annotated[bool, "option.event_rated"] = True,
    seeding: Annotated[str, Option("option.seeding", Seeding)] = _USUAL.seeding.value,
    deadline: Annotated[str | None, "option.deadline"] = None,
    series: Series = None,
) -> None:
    services, caller, wording = request.services, request.caller, await request.own_wording()
    await organiser(request)
    if not isinstance(request.interaction.channel, discord.TextChannel):
        raise Refusal(EventCause.NO_THREADS_HERE)
    if missing := [name for name in NEEDED if not request.poster.has(request.where, name)]:
        names = [f"**{wording.say(NEEDED[name])}**" for name in missing]
        raise Refusal(EventCause.LACKS_PERMISSIONS, permissions=names)
    options = Options(
        Format(format),
        EventPace(pace) if pace else usual_pace(Format(format)),
        length,
        final_length,
        rounds,
        lives,
        limit,
        rated,
        Seeding(seeding),
        read_duration(deadline).total_seconds() if deadline else None,
        Repeat(repeat) if repeat else None,
        await club.read_time(services, caller, start) if start else None,
        " ".join(series.split()) if series else None,
    )
    number = await creating.create(services, caller, name, options)
    await request.sender.answer(request.reply, EVENT_CARD, number)
    if options.first_start:
        zone = (await club.of(services, caller)).zone
        read = wording.say(
            "event.time_read",
            local=verbatim(local_time(wording, options.first_start, zone)),
            when=wording.when(options.first_start, "F"),
        )
        await request.reply.follow_up(Card(read))
