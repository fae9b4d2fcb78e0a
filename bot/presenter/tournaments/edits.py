"""What an edit changed, and the question whether it is also for the events to come."""

from collections.abc import Collection
from enum import StrEnum

from bot.app.tournaments.announcements import Announcement, News
from bot.app.tournaments.options import EventPace, as_number, fields_in, option_name
from bot.app.tournaments.tournament import Status, Tournament
from bot.presenter.cards import Button, Card, Tone, lines
from bot.presenter.tournaments import taps
from bot.presenter.wording import Family, Wording, figures
from bot.presenter.wording.choices import CHOICE, VARIANT_CHOICE
from bot.presenter.wording.markup import escape
from bot.rules.match import Variant

PACE_CHOICE = Family("choice.event_", EventPace)


def edited_card(wording: Wording, told: str, announcement: Announcement) -> Card:
    """Follows the news with each option that changed, and what that means for the players."""
    event, fields = announcement.overview.tournament, fields_in(announcement.number)
    shown = [f"- `{option_name(each)}`: {_value(wording, event, each)}" for each in fields]
    if announcement.news is News.EDITED:
        shown += _consequences(wording, event, fields)
    players = announcement.players
    mentions = " ".join(map(wording.mention, players))
    return Card(lines(told, *shown, mentions), ping=[each for p in players for each in p.user_ids])


def _value(wording: Wording, event: Tournament, field: str) -> str:
    value = event.options.time_allowed if field == "wait" else event.choices[field]
    match value:
        case None:
            return wording.say("edit.not_set")
        case bool():
            return wording.say("edit.yes" if value else "edit.no")
        case int() | float() if field == "first_start":
            return wording.moment(value)
        case int() | float() if field == "wait":
            return figures.exactly(wording, value)
        case EventPace():
            return wording.say(PACE_CHOICE[value])
        case Variant():
            return wording.say(VARIANT_CHOICE[value])
        case StrEnum():
            return wording.say(CHOICE[value])
    return escape(str(value))


def _consequences(wording: Wording, event: Tournament, fields: Collection[str]) -> list[str]:
    if event.status is Status.OPEN:
        is_moved = "first_start" in fields or "pace" in fields
        if is_moved and event.check_in_at:
            return [wording.say("event.check_in_from", when=wording.when(event.check_in_at, "t"))]
        return []
    told = []
    if "length" in fields or "final_length" in fields:
        told.append(wording.say("edit.lengths_kept"))
    if "wait" in fields and event.season_ends_at:
        told.append(wording.say("edit.season_ends", when=wording.moment(event.season_ends_at)))
    elif "wait" in fields:
        told.append(wording.say("edit.no_time_lost"))
    return told


def reach_question(wording: Wording, tournament_id: int, fields: Collection[str]) -> Card:
    answers = [
        Button(wording.say("button.only_this"), taps.EditToCome(tournament_id, 0)),
        Button(
            wording.say("button.also_to_come"),
            taps.EditToCome(tournament_id, as_number(fields)),
            Tone.MAIN,
        ),
    ]
    return Card(wording.say("edit.which"), [answers])
