"""The shape of a knockout and its consolation, and who stands where in them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from bot.tournaments import history
from bot.tournaments.competition import (
    CONSOLATION,
    MAIN,
    Competition,
    Format,
    Kind,
    Pairing,
    Result,
    Slot,
)


class Vacancy(Enum):
    UNKNOWN = auto()
    """An earlier match has yet to say who."""
    EMPTY = auto()
    """Nobody will come."""


Side = int | Vacancy


class Source(NamedTuple):
    """The earlier match that fills one side of a place."""

    slot: Slot
    takes_loser: bool = False


Feeds = tuple[Source, Source] | tuple[()]


@dataclass(frozen=True, slots=True)
class Node:
    """One match of a bracket, whether or not its players are known."""

    slot: Slot
    first: Side
    second: Side
    """The sides are in drawing order, so a bye's entrant may be on either."""
    feeds: Feeds
    """The matches that fill each side. There are none in the main bracket's first round."""
    pairing: Pairing | None
    """The pairing that is stored or now due, or None while a side is unknown or nobody is left."""

    @property
    def result(self) -> Result | None:
        return self.pairing.result if self.pairing else None

    @property
    def winner(self) -> Side:
        if self.pairing is None:
            waiting = Vacancy.UNKNOWN in (self.first, self.second)
            return Vacancy.UNKNOWN if waiting else Vacancy.EMPTY
        if self.result is None:
            return Vacancy.UNKNOWN
        return Vacancy.EMPTY if self.result.winner is None else self.result.winner


def main_rounds(entrants: int) -> int:
    return max(1, (entrants - 1).bit_length())


def depth(competition: Competition) -> int:
    """Returns the main bracket's rounds. Latecomers add none, as they only fill its gaps."""
    return main_rounds(sum(not entrant.late for entrant in competition.entrants))


def entry_round(main_round: int) -> int:
    """Returns the consolation round that the losers of a main round enter."""
    return max(1, 2 * main_round - 2)


def round_count(competition: Competition, stage: str) -> int:
    """Returns how many rounds its `layout` has, without the cost of placing anyone."""
    if competition.format not in (Format.KNOCKOUT, Format.CONSOLATION):
        return 0
    return max((slot.round for slot, _ in _shape_of(competition) if slot.stage == stage), default=0)


def layout(competition: Competition, stage: str) -> tuple[tuple[Node, ...], ...]:
    """Returns a stage's rounds, each with its matches from the top. It may have none."""
    if competition.format not in (Format.KNOCKOUT, Format.CONSOLATION):
        return ()
    rounds: dict[int, list[Node]] = {}
    for slot, place in all_places(competition).items():
        if slot.stage == stage:
            rounds.setdefault(slot.round, []).append(place)
    return tuple(tuple(places) for places in rounds.values())


def all_places(competition: Competition) -> dict[Slot, Node]:
    """Returns the matches of both stages, each after those that feed it."""
    seeds, gone = history.drawn(competition), history.withdrawn(competition)
    rounds = main_rounds(len(seeds))
    lines = [seeds[n] if n < len(seeds) else Vacancy.EMPTY for n in _seed_order(rounds)]
    stored = {pairing.slot: pairing for pairing in competition.pairings}
    places: dict[Slot, Node] = {}
    seated = {each.seat: each.id for each in competition.entrants if each.seat is not None}
    paths = _paths(competition)
    for index, (slot, feeds) in enumerate(_shape_of(competition)):
        if feeds:
            first, second = (
                seated.get(2 * index + side, _arrival(feed, places, gone, paths))
                for side, feed in enumerate(feeds)
            )
        else:
            first, second = lines[2 * slot.number - 2 : 2 * slot.number]
        pairing = stored.get(slot)
        if pairing is None:
            pairing = _due(slot, first, second, gone, is_final=slot == (MAIN, rounds, 1))
        elif pairing.second is not None:
            first, second = pairing.first, pairing.second
        elif (feeds and second == pairing.first) or _came_second(pairing.first, feeds, places):
            first, second = Vacancy.EMPTY, pairing.first
        else:
            first, second = pairing.first, Vacancy.EMPTY
        places[slot] = Node(slot, first, second, feeds, pairing)
    return places


def furthest(competition: Competition, if_present: bool = True) -> dict[int, Node]:
    """Returns the last match that each entrant has reached.

    With `if_present`, that may be one that was settled without them while they were away.
    """
    places, paths = all_places(competition), _paths(competition)
    gone = history.withdrawn(competition)
    seats = {each.seat for each in competition.entrants}
    reached = {}
    for index, (slot, node) in enumerate(places.items()):
        sides = [node.first, node.second]
        for number, feed in enumerate(node.feeds):
            if if_present and 2 * index + number not in seats:
                sides.append(_arrival(feed, places, gone, paths))
        for side in sides:
            if isinstance(side, int) and (side not in paths or slot in paths[side]):
                reached[side] = node
    return reached


def absent(competition: Competition, slot: Slot) -> set[int]:
    """Returns who cannot play in a slot: they have withdrawn, or have been seated elsewhere."""
    moved = {entrant for entrant, path in _paths(competition).items() if slot not in path}
    return history.withdrawn(competition) | moved


def displaced(competition: Competition) -> list[int]:
    """Returns who was let into an empty consolation place that now has, or will have, its loser."""
    seated = [(each.id, each.seat) for each in competition.entrants if each.seat is not None]
    if not seated:
        return []
    places, paths = all_places(competition), _paths(competition)
    gone, stored = history.withdrawn(competition), {each.slot for each in competition.pairings}
    found = []
    for entrant, seat in seated:
        slot, feeds = _shape_of(competition)[seat // 2]
        is_unpaired = feeds and slot not in stored
        if is_unpaired and _arrival(feeds[seat % 2], places, gone, paths) is not Vacancy.EMPTY:
            found.append(entrant)
    return found


def due(competition: Competition, slot: Slot, first: Side, second: Side) -> Pairing | None:
    """Returns the pairing of two sides in a first round, with its result if one is missing."""
    return _due(slot, first, second, history.withdrawn(competition), is_final=False)


def onward(competition: Competition, slot: Slot) -> frozenset[Slot]:
    """Returns a slot, and every one that its winner or its loser could go on to."""
    return _onward(depth(competition), competition.format is Format.CONSOLATION)[slot]


@cache
def _onward(rounds: int, with_consolation: bool) -> dict[Slot, frozenset[Slot]]:
    shape = _shape(rounds, with_consolation)
    reach = {slot: frozenset([slot]) for slot, _ in shape}
    for slot, feeds in reversed(shape):
        for feed in feeds:
            reach[feed.slot] |= reach[slot]
    return reach


def _paths(competition: Competition) -> dict[int, frozenset[Slot]]:
    """Returns the slots open to each entrant with a seat. An earlier place leads them nowhere."""
    return {
        each.id: onward(competition, _shape_of(competition)[each.seat // 2][0])
        for each in competition.entrants
        if each.seat is not None
    }


def _shape_of(competition: Competition) -> tuple[tuple[Slot, Feeds], ...]:
    return _shape(depth(competition), competition.format is Format.CONSOLATION)


def _seed_order(rounds: int) -> list[int]:
    """Returns the first round's lines from the top, as seeds from 0: 0 7 3 4 1 6 2 5."""
    order = [0]
    for _ in range(rounds):
        order = [line for seed in order for line in (seed, 2 * len(order) - 1 - seed)]
    return order


@cache
def _shape(rounds: int, with_consolation: bool) -> tuple[tuple[Slot, Feeds], ...]:
    shape: list[tuple[Slot, Feeds]] = [(slot, ()) for slot in _slots(MAIN, 1, 2 ** (rounds - 1))]
    for number in range(2, rounds + 1):
        shape += _halving(MAIN, number, 2 ** (rounds - number))
    if with_consolation and rounds > 1:
        shape += _consolation(rounds)
    return tuple(shape)


def _consolation(rounds: int) -> Iterator[tuple[Slot, Feeds]]:
    """Yields a consolation's shape. Its later rounds let in losers and halve the field by turns."""
    for slot in _slots(CONSOLATION, 1, 2 ** (rounds - 2)):
        upper, lower = (Slot(MAIN, 1, 2 * slot.number - n) for n in (1, 0))
        yield slot, (Source(upper, takes_loser=True), Source(lower, takes_loser=True))
    for main_round in range(2, rounds):
        count, number = 2 ** (rounds - main_round), entry_round(main_round)
        # Losers cross to the other half, in two ways by turns, to put off rematches.
        crossing = count // 2 if main_round % 2 else count - 1
        for slot in _slots(CONSOLATION, number, count):
            lost = Slot(MAIN, main_round, ((slot.number - 1) ^ crossing) + 1)
            yield slot, (Source(slot._replace(round=number - 1)), Source(lost, takes_loser=True))
        yield from _halving(CONSOLATION, number + 1, count // 2)


def _halving(stage: str, round_number: int, count: int) -> Iterator[tuple[Slot, Feeds]]:
    for slot in _slots(stage, round_number, count):
        upper, lower = (Slot(stage, round_number - 1, 2 * slot.number - n) for n in (1, 0))
        yield slot, (Source(upper), Source(lower))


def _slots(stage: str, round_number: int, count: int) -> list[Slot]:
    return [Slot(stage, round_number, number) for number in range(1, count + 1)]


def _arrival(
    feed: Source, places: Mapping[Slot, Node], gone: set[int], paths: Mapping[int, frozenset[Slot]]
) -> Side:
    side = _sent_on(feed, places[feed.slot], gone)
    has_moved = isinstance(side, int) and side in paths and feed.slot not in paths[side]
    return Vacancy.EMPTY if has_moved else side


def _sent_on(feed: Source, source: Node, gone: set[int]) -> Side:
    if not feed.takes_loser:
        return source.winner
    if source.winner is Vacancy.UNKNOWN:
        return Vacancy.UNKNOWN
    if source.pairing is None or history.is_unplayed(source.pairing):
        return Vacancy.EMPTY
    (loser,) = history.losers(source.pairing)
    return Vacancy.EMPTY if loser in gone else loser


def _came_second(entrant: int, feeds: Feeds, places: Mapping[Slot, Node]) -> bool:
    return len(feeds) == 2 and _sent_on(feeds[1], places[feeds[1].slot], set()) == entrant


def _due(slot: Slot, first: Side, second: Side, gone: set[int], is_final: bool) -> Pairing | None:
    if Vacancy.UNKNOWN in (first, second):
        return None
    staying = [side for side in (first, second) if isinstance(side, int) and side not in gone]
    if isinstance(first, Vacancy) or isinstance(second, Vacancy):
        return history.bye(slot, staying[0], is_final) if staying else None
    result = None
    if len(staying) < 2:
        result = Result(Kind.FORFEIT, staying[0]) if staying else Result(Kind.DOUBLE_FORFEIT, None)
    return Pairing(slot, first, second, result, is_final)
