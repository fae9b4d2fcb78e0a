"""Who can play a side of a match."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import lru_cache
from typing import Self

from bot.engine.opponent import Strength
from bot.records.names import likeness, visible_name
from data.club import players
from data.club.players import PlayerRow
from data.storage.database import Reader


@dataclass(frozen=True, slots=True)
class Settings:
    """What a person has chosen in one server."""

    language: str | None = None
    theme: str = "club"
    home_left: bool = False
    quick: bool = False
    text_board: bool = False
    auto_roll: bool = False
    coach: bool | None = None
    """Whether practice games have a coach. With None, only those at beginner level do."""
    name_on_page: bool = True
    """Whether the club's page may name them."""
    call_me: bool = False
    """Whether open challenges may ping them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Party:
    """A party plays one side.

    This plain kind is nobody on Discord: it is a name in an uploaded record or, with no name,
    someone who asked to be forgotten.
    """

    id: int = 0
    """0 for one who is not stored."""
    name: str = ""
    username: str = ""
    settings: Settings = Settings()
    has_namesake: bool = field(default=False, compare=False)
    """Whether someone shown beside them has the same name. `Namesakes` sets it."""

    def __post_init__(self) -> None:
        # A name from a record, or one stored by an earlier version, may have nothing to see.
        if self.name:
            name = visible_name(self.name, self.username, next(iter(self.user_ids), None))
            object.__setattr__(self, "name", name)

    @property
    def label(self) -> str:
        """Returns their name, followed by their username if they have a namesake."""
        return f"{self.name} ({self.username})" if self.has_namesake else self.name

    def shortened(self, length: int) -> Self:
        """Returns them with a label of at most this length. A namesake keeps only the username."""
        if len(self.label) <= length:
            return self
        name = self.username if self.has_namesake else self.name
        name = name if len(name) <= length else name[: length - 1] + "…"
        return replace(self, name=name, has_namesake=False)

    @property
    def user_ids(self) -> tuple[int, ...]:
        """Returns the people who may act for this side, and who are pinged when it must."""
        return ()

    def includes(self, user_id: int) -> bool:
        return user_id in self.user_ids


@dataclass(frozen=True, slots=True, kw_only=True)
class Player(Party):
    """One person, as one server knows them."""

    user_id: int

    @property
    def user_ids(self) -> tuple[int, ...]:
        return (self.user_id,)


@dataclass(frozen=True, slots=True, kw_only=True)
class Computer(Party):
    strength: Strength


class TeamName(StrEnum):
    CHANNEL = auto()
    WHITE = auto()
    BLACK = auto()
    CREW = auto()
    """The opponents of a chouette's box."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Team(Party):
    """A team plays one side by vote. No member acts for it alone, and none is pinged for it."""

    team: TeamName


class Namesakes:
    """Finds who share a name among parties that appear in one list, picture or file."""

    def __init__(self, parties: Iterable[Party | None]) -> None:
        self._ids: dict[str, set[int]] = defaultdict(set)
        for party in filter(None, parties):
            self._ids[likeness(party.name)].add(party.id)

    def mark(self, party: Party) -> Party:
        """Returns one of those parties, labelled with their username if that is needed."""
        if isinstance(party, Player) and len(self._ids[likeness(party.name)]) > 1:
            return replace(party, has_namesake=True)
        return party


def told_apart(parties: Iterable[Party]) -> list[Party]:
    listed = list(parties)
    return list(map(Namesakes(listed).mark, listed))


def sides_apart(first: Party, second: Party) -> tuple[Party, Party]:
    first, second = told_apart((first, second))
    return first, second


# A table is loaded several times in a turn.
@lru_cache(maxsize=64)
def sides_from(first: PlayerRow, second: PlayerRow) -> tuple[Party, Party]:
    return sides_apart(party_from(first), party_from(second))


def party_from(row: PlayerRow) -> Party:
    if row.team:
        return Team(id=row.id, name=row.name, username=row.username, team=TeamName(row.team))
    if row.computer:
        strength = Strength(row.computer)
        return Computer(id=row.id, name=row.name, username=row.username, strength=strength)
    return Party(id=row.id) if row.user_id is None else player_from(row)


async def parties_by_id(db: Reader, server_id: int, ids: Iterable[int]) -> dict[int, Party]:
    rows = await players.get_many(db, server_id, list(ids))
    return {party.id: party for party in told_apart(map(party_from, rows))}


def player_from(row: PlayerRow) -> Player:
    assert row.user_id is not None
    settings = Settings(
        row.language,
        row.theme,
        bool(row.home_left),
        bool(row.quick),
        bool(row.text_board),
        bool(row.auto_roll),
        None if row.coach is None else bool(row.coach),
        bool(row.name_on_page),
        bool(row.call_me),
    )
    return Player(
        id=row.id, name=row.name, username=row.username, settings=settings, user_id=row.user_id
    )
