"""`/tournament create` and `/tournament edit`, which take the same options."""

from dataclasses import asdict
from inspect import Signature, signature
from typing import Annotated, Any

import discord
from discord.app_commands import Range

from bot.app.core import club
from bot.app.times.durations import read_duration
from bot.app.tournaments import creating, finding
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.options import EventPace, Options, Repeat, Seeding, fields_in, option_name
from bot.app.tournaments.organising import editing
from bot.app.tournaments.tournament import EVENT_CARD
from bot.discord_ui.commands.declaring import Handler, Option, VariantOption
from bot.discord_ui.commands.tournaments.group import Event, Series, organiser, tournament
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.edits import PACE_CHOICE, reach_question
from bot.presenter.wording import Family
from bot.presenter.wording.figures import local_time
from bot.presenter.wording.markup import verbatim
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH, Variant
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
CLEARED = {
    option_name(field): {field: usual}
    for field, usual in asdict(Options()).items()
    if usual is None or field == "entry_limit"
}
"""The options that `clear` takes, each with the choice that it then stands for."""


async def _read_options(
    request: Request,
    format: Annotated[str | None, Option("option.format", Format)] = None,
    length: Annotated[Range[int, 1, MAX_LENGTH] | None, "option.event_length"] = None,
    pace: Annotated[str | None, Option("option.event_pace", EventPace, PACE_CHOICE)] = None,
    start: Annotated[str | None, "option.start"] = None,
    repeat: Annotated[str | None, Option("option.repeat", Repeat)] = None,
    final_length: Annotated[Range[int, 1, MAX_LENGTH] | None, "option.final_length"] = None,
    rounds: Annotated[Range[int, 1, 20] | None, "option.rounds"] = None,
    lives: Annotated[Range[int, 2, 3] | None, "option.lives"] = None,
    limit: Annotated[
        Range[int, FEWEST_ENTRANTS, MOST_ENTRANTS] | None, "option.entry_limit"
    ] = None,
    rated: Annotated[bool | None, "option.event_rated"] = None,
    seeding: Annotated[str | None, Option("option.seeding", Seeding)] = None,
    deadline: Annotated[str | None, "option.deadline"] = None,
    series: Series = None,
    variant: VariantOption = None,
) -> dict[str, Any]:
    """Returns the options that were given. Its parameters declare them for both commands."""
    read = {
        "format": format and Format(format),
        "length": length,
        "pace": pace and EventPace(pace),
        "first_start": start and await club.read_time(request.services, request.caller, start),
        "repeat": repeat and Repeat(repeat),
        "final_length": final_length,
        "rounds": rounds,
        "lives": lives,
        "entry_limit": limit,
        "rated": rated,
        "seeding": seeding and Seeding(seeding),
        "wait": deadline and read_duration(deadline).total_seconds(),
        "series": series,
        "variant": variant and Variant(variant),
    }
    return {field: value for field, value in read.items() if value not in (None, "")}


def _with_options(handler: Handler) -> Handler:
    """Puts the shared options after a command's `name`. They reach it through its `**typed`."""
    request, name, *others, _ = signature(handler).parameters.values()
    _, *shared = signature(_read_options).parameters.values()
    vars(handler)["__signature__"] = Signature([request, name, *shared, *others])
    return handler


@tournament("command.tournament_create", public=True)
@_with_options
async def create(request: Request, name: Annotated[str, "option.event_name"], **typed: Any) -> None:
    services, caller, wording = request.services, request.caller, await request.own_wording()
    await organiser(request)
    if not isinstance(request.interaction.channel, discord.TextChannel):
        raise Refusal(EventCause.NO_THREADS_HERE)
    in_person = typed.get("pace") == EventPace.IN_PERSON
    needed = [name for name in NEEDED if not (in_person and "threads" in name)]
    if missing := [name for name in needed if not request.poster.has(request.where, name)]:
        names = [f"**{wording.say(NEEDED[name])}**" for name in missing]
        raise Refusal(EventCause.LACKS_PERMISSIONS, permissions=names)
    options = Options().edited(await _read_options(request, **typed))
    number = await creating.create(services, caller, name, options)
    await request.sender.answer(request.reply, EVENT_CARD, number)
    await _say_how_read(request, options.first_start)


async def _clearable(request: Request, typed: str) -> list[tuple[str, str]]:
    return [(name, name) for name in CLEARED if typed.casefold().strip() in name]


@tournament("command.tournament_edit")
@_with_options
async def edit(
    request: Request,
    name: Annotated[str | None, "option.event_name"] = None,
    clear: Annotated[str | None, Option("option.clear", complete=_clearable)] = None,
    event: Event = None,
    **typed: Any,
) -> None:
    services, by, wording = request.services, await organiser(request), await request.own_wording()
    number = await finding.meant(services, request.caller, event, finding.CURRENT)
    given = await _read_options(request, **typed)
    if name:
        given["name"] = name
    cleared: dict[str, Any] = {}
    for option in (clear or "").casefold().replace(",", " ").split():
        if option not in CLEARED or CLEARED[option].keys() & given.keys():
            raise Refusal(EventCause.CANNOT_CLEAR, options=[f"`{each}`" for each in CLEARED])
        cleared |= CLEARED[option]
    if differing := await editing.edit(services, by, number, given | cleared):
        await request.reply.private(reach_question(wording, number, differing))
    else:
        await request.tell("event.done")
    await _say_how_read(request, given.get("first_start"))


@on_tap
async def edit_to_come(request: Request, tap: taps.EditToCome) -> None:
    by, wording = await organiser(request), await request.own_wording()
    if fields := fields_in(tap.edited):
        await editing.edit_those_to_come(request.services, by, tap.tournament_id, fields)
    await request.reply.browse(Card(wording.say("event.done" if fields else "edit.only_this")))


async def _say_how_read(request: Request, start: float | None) -> None:
    if start:
        wording = await request.own_wording()
        zone = (await club.of(request.services, request.caller)).zone
        local = verbatim(local_time(wording, start, zone))
        read = wording.say("event.time_read", local=local, when=wording.when(start, "F"))
        await request.reply.follow_up(Card(read))
