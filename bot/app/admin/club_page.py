"""What a club's page may show to anyone at all.

A visitor is a caller who plays nothing, and who can view only the channels that @everyone can. So
the rules of sight that hold in Discord hold here too. Names pass through `Visit` on their way out.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.app.core import sight
from bot.app.core.callers import Caller, Person
from bot.app.core.parties import Party, told_apart
from bot.app.core.services import Services
from bot.app.games import open_games
from bot.app.matches import loading
from bot.app.matches.table import Table
from bot.app.ranking import leaderboard as ranking
from bot.app.ranking.leaderboard import Leaderboard, LeaderboardView
from bot.app.tournaments import finding, series
from bot.app.tournaments.overview import Overview
from bot.app.tournaments.series import Ranking, Series
from bot.app.tournaments.tournament import Status, Tournament
from bot.records.names import visible_name
from bot.rules.events import Event
from data.club import servers

NOWHERE = -1
"""No person and no channel has this ID."""
RECENT_ACTIONS = 24

_WITH_AN_ID = re.compile(r"(?<!\S)\S*\d{17}\S*")


async def server_at(services: Services, slug: str) -> int | None:
    """Returns the ID of the server whose page is on and has this slug."""
    return await servers.with_page(services.db.reader, slug)


def without_ids(name: str) -> str:
    """Leaves out any mention, link or bare Discord ID that was typed into a name."""
    return _WITH_AN_ID.sub("…", name)


@dataclass(frozen=True, slots=True)
class Visit:
    services: Services
    caller: Caller
    club_name: str
    anonymous: str
    """This stands for each person who keeps their name off the page."""

    @classmethod
    def to(cls, services: Services, server_id: int, anonymous: str) -> "Visit":
        name, ids = services.open_to_all(server_id)
        nobody = Person(NOWHERE, "", "")
        caller = Caller(nobody, server_id, NOWHERE, viewable=ids, viewable_by_all_here=ids)
        return cls(services, caller, without_ids(name), anonymous)

    def named(self, parties: Iterable[Party]) -> list[Party]:
        """Namesakes are found afresh, since a username in brackets would betray a hidden one."""
        return told_apart(map(self._named, parties))

    def _named_by_key(self, parties: Mapping[int, Party]) -> dict[int, Party]:
        return dict(zip(parties, self.named(parties.values()), strict=True))

    def _named(self, party: Party) -> Party:
        made_from_id = [visible_name("", "", each) for each in party.user_ids]
        if not party.settings.name_on_page or party.name in made_from_id:
            return Party(id=party.id, name=self.anonymous)
        name, username = without_ids(party.name), without_ids(party.username)
        return replace(party, name=name, username=username, has_namesake=False)

    async def leaderboard(self, page: int) -> Leaderboard:
        """Totals count the games of private channels too, so only ratings leave the server."""
        board = await ranking.leaderboard(self.services, self.caller, LeaderboardView(), page)
        named = zip(board.rows, self.named(row.player for row in board.rows), strict=True)
        rows = [row._replace(player=player) for row, player in named]
        return replace(board, rows=rows, ratings_only=True)

    async def events(self) -> list[Tournament]:
        found = await finding.latest(self.services, self.caller)
        return [_renamed(each) for each in found if each.status is not Status.CANCELLED]

    async def event(self, tournament_id: int) -> Overview:
        found = await finding.overview(self.services, tournament_id, self.caller)
        parties = self._named_by_key(found.parties)
        return replace(found, tournament=_renamed(found.tournament), parties=parties)

    async def all_series(self) -> list[Series]:
        found = await series.listed(self.services, sight.viewer(self.caller))
        return [each._replace(name=without_ids(each.name)) for each in found]

    async def series_with(self, tournament_id: int) -> Ranking:
        """Ranks the series that holds this event, counting only the events that are open to all."""
        wanted = await series.containing(self.services, sight.viewer(self.caller), tournament_id)
        wanted = wanted._replace(name=without_ids(wanted.name))
        found = await series.ranked(self.services, self.caller.server_id, wanted)
        return replace(found, parties=self._named_by_key(found.parties))

    async def tables(self) -> list[Table]:
        return await self._shown(await open_games.being_played(self.services, self.caller, None))

    async def table(self, match_id: int) -> tuple[Table, list[Event]]:
        """Returns a match with the last things that happened in it."""
        table = await open_games.numbered(self.services, match_id, self.caller)
        table.require_moves()
        after = table.seq - RECENT_ACTIONS
        happened = await loading.events_of(self.services.db.reader, table, after)
        return (await self._shown([table]))[0], happened

    async def _shown(self, tables: list[Table]) -> list[Table]:
        """A match may be in an open channel while its event is not, and then names no event."""
        in_events = any(table.terms.event for table in tables)
        events = {each.name for each in await self.events()} if in_events else set()
        sides = iter(self.named(side for table in tables for side in table.sides))
        return [
            replace(
                table,
                sides=(next(sides), next(sides)),
                terms=table.terms
                if table.terms.event in events
                else replace(table.terms, event=None),
            )
            for table in tables
        ]


def _renamed(tournament: Tournament) -> Tournament:
    return replace(tournament, name=without_ids(tournament.name))
