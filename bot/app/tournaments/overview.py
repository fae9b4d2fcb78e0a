"""A whole tournament at one moment: for pairing it, showing it and exporting its records."""

import asyncio
import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from bot.app.core import club, codec, sight
from bot.app.core.callers import Caller
from bot.app.core.parties import Party, party_from, told_apart
from bot.app.core.places import Server
from bot.app.core.services import Services
from bot.app.matches import archive, loading
from bot.app.matches.delivery.update import File
from bot.app.matches.table import Table
from bot.app.tournaments.fixtures.fixture import Fixture, fixtures_of
from bot.app.tournaments.tournament import Entry, Tournament
from bot.tournaments.competition import Competition, Entrant, Slot
from data.play import fixtures, log, tournaments
from data.storage.database import Reader


class Sheet(NamedTuple):
    name: str
    """This is as the organiser typed it, so it must be escaped before it is shown."""
    competition: Competition
    parties: Mapping[int, Party]
    """The keys are entrant IDs."""


@dataclass(frozen=True, slots=True)
class Overview:
    tournament: Tournament
    server: Server
    entries: list[Entry]
    parties: dict[int, Party]
    """The keys are entrant IDs."""
    fixtures: list[Fixture]

    @property
    def competition(self) -> Competition:
        entrants = [
            Entrant(e.id, e.seed, e.withdrawn, e.division, e.first_round, e.late, e.seat)
            for e in self.entries
        ]
        return self.tournament.competition(entrants, (each.pairing for each in self.fixtures))

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.tournament.name, self.competition, self.parties)

    @property
    def still_to_play(self) -> list[int]:
        """Returns the player IDs of the entrants who have an open match."""
        playing = {e for each in self.fixtures if each.is_open for e in each.entrant_ids}
        return [entry.player_id for entry in self.entries if entry.id in playing]

    def entry_of(self, user_id: int) -> Entry | None:
        return next((e for e in self.entries if self.parties[e.id].includes(user_id)), None)


async def overview_of(db: Reader, tournament: Tournament) -> Overview:
    rows = await tournaments.entrants(db, tournament.id)
    parties = told_apart(party_from(player) for _, player in rows)
    return Overview(
        tournament,
        await Server.load(db, tournament.server_id),
        [codec.from_row(row, Entry) for row, _ in rows],
        {row["id"]: party for (row, _), party in zip(rows, parties, strict=True)},
        await fixtures_of(db, tournament.id),
    )


class MatchFacts(NamedTuple):
    length: int
    number: int | None = None
    ended_on: date | None = None
    """This is the day in the server's zone. A fixture that was never played has none."""


async def match_facts(services: Services, overview: Overview) -> dict[Slot, MatchFacts]:
    db, tournament = services.db.reader, overview.tournament
    zone = (await club.read(db, tournament.server_id)).zone
    played, facts = await fixtures.played_in(db, tournament.id), {}
    for fixture in overview.fixtures:
        length, at = played.get(fixture.id, (None, None))
        facts[fixture.slot] = MatchFacts(
            length or fixture.terms(tournament).length or 1,
            fixture.match_id,
            datetime.fromtimestamp(at, zone).date() if at and fixture.kind else None,
        )
    return facts


async def records(services: Services, caller: Caller, overview: Overview) -> File:
    """Returns a zip of the event's matches that have ended and are in the caller's sight."""
    db, found = services.db.reader, []
    begun = [fixture.match_id for fixture in overview.fixtures if fixture.match_id]
    for match_id in sorted(await sight.seen_among(db, caller, "matches", begun)):
        if (table := await loading.load(db, match_id)).match.over and table.has_moves:
            entries = await log.read(db, table.id, 0, table.seq)
            found.append(await asyncio.to_thread(_record, table, entries))
    return File("records.zip", await asyncio.to_thread(_zipped, found))


def _record(table: Table, entries: list[str]) -> File:
    return archive.record_file(table, codec.read_events(entries))


def _zipped(files: list[File]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for file in files:
            zipped.writestr(file.name, file.content)
    return content.getvalue()
