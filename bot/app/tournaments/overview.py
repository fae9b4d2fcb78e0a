"""A whole tournament at one moment: for pairing it, and for showing it."""

from dataclasses import dataclass

from bot.app.core import codec
from bot.app.core.parties import Party, party_from
from bot.app.core.places import Server
from bot.app.tournaments.fixtures.fixture import Fixture, fixtures_of
from bot.app.tournaments.sheet import Sheet
from bot.app.tournaments.tournament import Entry, Tournament
from bot.tournaments.competition import Competition, Entrant
from data.club import servers
from data.play import tournaments
from data.storage.database import Reader


@dataclass(frozen=True, slots=True)
class Overview:
    tournament: Tournament
    server: Server
    entries: list[Entry]
    parties: dict[int, Party]
    """By entrant ID."""
    fixtures: list[Fixture]

    @property
    def competition(self) -> Competition:
        entrants = [
            Entrant(entry.id, entry.seed, entry.withdrawn, entry.division, entry.first_round)
            for entry in self.entries
        ]
        return self.tournament.competition(entrants, (each.pairing for each in self.fixtures))

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.tournament.name, self.competition, self.parties)

    def entry_of(self, user_id: int) -> Entry | None:
        return next((e for e in self.entries if self.parties[e.id].includes(user_id)), None)


async def overview_of(db: Reader, tournament: Tournament) -> Overview:
    rows = await tournaments.entrants(db, tournament.id)
    return Overview(
        tournament,
        Server.from_row(await servers.get(db, tournament.server_id)),
        [codec.from_row(row, Entry) for row, _ in rows],
        {row["id"]: party_from(player) for row, player in rows},
        await fixtures_of(db, tournament.id),
    )
