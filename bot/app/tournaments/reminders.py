"""What a league's channel is told as the season runs out.

A post covers the whole league, so that nobody is pinged once for each match.
"""

from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from bot.app.core.parties import Party, parties_by_id
from bot.app.core.services import Services
from bot.app.jobs.kinds import Subject
from bot.app.outbox import OneOff, OutboxEntry
from bot.app.tournaments.announcements import MOST_NAMED
from bot.app.tournaments.fixtures.fixture import Fixture, fixtures_of, save
from bot.app.tournaments.options import DAY, EventPace
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.season import REMIND_BEFORE, reminders_due
from bot.app.tournaments.tournament import UNDER_WAY, Tournament, load
from data.play import holds, tournaments
from data.storage.database import Reader, Transaction

SEASON_POST = OneOff("season post", Subject.EVENT)

_GATHER_FOR = 60
"""Matches pass their deadline one by one, so the list of them waits for this many seconds."""
_NOTICEABLY_LATE = 3600


class Notice(StrEnum):
    MATCHES_LEFT = auto()
    """It reminds the players."""
    STILL_TO_PLAY = auto()
    """It gives the organiser a list at the same time."""
    OVERDUE = auto()
    """It gives the organiser a list at the deadline, with a day to rule on it."""
    UNREPORTED = auto()
    """It takes the place of that list at real boards, where no match is lost by time."""


class SeasonPost(NamedTuple):
    notice: Notice
    overview: Overview
    called: list[Party]
    fixtures: list[Fixture]
    """Those that an organiser's list is about."""


async def remind(services: Services, db: Transaction, league: Tournament) -> float | None:
    """Sends any reminder that is due in a running event, and returns when the next one is."""
    if (ends_at := league.season_ends_at) is None:
        return None
    if (due := reminders_due(ends_at - services.now())) > league.season_reminders:
        await tournaments.update(db, league.id, season_reminders=due)
        if due < len(REMIND_BEFORE):
            players = (await overview_of(db, league)).still_to_play
            for at in range(0, len(players), MOST_NAMED):
                await _post(db, league, Notice.MATCHES_LEFT, players[at : at + MOST_NAMED])
            await _post(db, league, Notice.STILL_TO_PLAY, [league.organiser_id])
        elif league.options.pace is EventPace.IN_PERSON:
            await _post(db, league, Notice.UNREPORTED, [league.organiser_id])
    return next((ends_at - before for before in REMIND_BEFORE[due:]), None)


async def list_overdue(db: Transaction, league: Tournament, fixture: Fixture, now: float) -> None:
    """Gives an unplayed match one more day, and puts it on the organiser's list."""
    await save(db, replace(fixture, organiser_asked=True, deadline=now + DAY), now)
    if not await is_list_unsent(db, league):
        await _post(db, league, Notice.OVERDUE, [league.organiser_id], now + _GATHER_FOR)


async def is_list_unsent(db: Reader, league: Tournament) -> bool:
    waiting = await SEASON_POST.all_about(db, league.id)
    return any(entry.facts["notice"] == Notice.OVERDUE for entry in waiting)


async def _post(
    db: Transaction, league: Tournament, notice: Notice, player_ids: list[int], at: float = 0
) -> None:
    await SEASON_POST.post(db, league.id, {"notice": notice, "players": player_ids}, at)


async def read(services: Services, entry: OutboxEntry) -> SeasonPost | None:
    """Returns the post as things now stand, or None if it has nothing left to say."""
    db, notice = services.db.reader, Notice(entry.facts["notice"])
    overview = await overview_of(db, league := await load(db, entry.subject_id))
    left = [each for each in overview.fixtures if each.is_open]
    if notice is Notice.OVERDUE:
        left = [each for each in left if each.is_waiting and each.organiser_asked]
    if not left or league.status not in UNDER_WAY:
        return None
    called = [*(await parties_by_id(db, league.server_id, entry.facts["players"])).values()]
    if notice is Notice.MATCHES_LEFT:
        called = [
            one for one in called if not await holds.is_on_holiday(db, one.id, services.now())
        ]
        if not called:
            return None
    return SeasonPost(notice, overview, called, [] if notice is Notice.MATCHES_LEFT else left)


async def delivered(services: Services, post: SeasonPost, db: Transaction) -> None:
    """Gives the organiser their whole day, if their list was held up."""
    if post.notice is Notice.OVERDUE:
        now = services.now()
        for fixture in await fixtures_of(db, post.overview.tournament.id):
            is_short = (fixture.deadline or 0) < now + DAY - _NOTICEABLY_LATE
            if fixture.is_waiting and fixture.organiser_asked and is_short:
                await save(db, replace(fixture, deadline=now + DAY), now)
