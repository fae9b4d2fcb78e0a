"""Letting someone into an event that has begun: a latecomer, or an entrant who comes back.

Both get the same kind of answer in every format: their entry, the pairings that make way for them,
and those that are added.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from bot.tournaments import brackets, divisions, history, lives, swiss
from bot.tournaments.brackets import Node, Side, Vacancy
from bot.tournaments.competition import MAIN, Competition, Entrant, Format, Pairing, Slot


class Circumstances(NamedTuple):
    """What bears on an admission, and cannot be read from the results."""

    begun: Collection[Slot] = ()
    """The matches that are being played."""
    by_withdrawal: Collection[Slot] = ()
    """The forfeits that came from a withdrawal."""
    half_season_gone: bool = False


class Admission(NamedTuple):
    entrant: Entrant
    undone: tuple[Slot, ...] = ()
    """The stored pairings that make way. None of them has had any play."""
    pairings: tuple[Pairing, ...] = ()


def admit(competition: Competition, entrant_id: int, facts: Circumstances) -> Admission | None:
    """Returns how someone gets in now, or None if there is no place for them.

    An ID that the competition does not have is a latecomer's. Anyone else gets their old place if
    it is still open, and otherwise a latecomer's.
    """
    if competition.ended_early:
        return None
    entrant = next((each for each in competition.entrants if each.id == entrant_id), None)
    if entrant is None:
        seed = max(each.seed for each in competition.entrants) + 1
        bottom = max(each.division for each in competition.entrants)
        entrant = Entrant(entrant_id, seed, division=bottom, late=True)
    elif not is_out(competition, entrant_id):
        return None
    present = replace(entrant, withdrawn=False)
    match competition.format:
        case Format.KNOCKOUT | Format.CONSOLATION:
            return _into_bracket(competition, present, facts)
        case Format.SWISS | Format.LIVES:
            return _into_round(competition, present)
        case Format.LEAGUE:
            return _into_division(competition, present, facts)


def is_out(competition: Competition, entrant_id: int) -> bool:
    """Whether an entrant has left, or missed their last match, and so might be brought back."""
    if entrant_id in history.withdrawn(competition):
        return True
    own = _pairings_of(competition, entrant_id)
    if competition.format is Format.LEAGUE:
        return any(_forfeited(each, entrant_id) for each in own)
    if competition.format in (Format.SWISS, Format.LIVES):
        return bool(own) and _forfeited(max(own, key=lambda each: each.slot), entrant_id)
    last = brackets.furthest(competition).get(entrant_id)
    return last is None or (last.pairing is not None and _forfeited(last.pairing, entrant_id))


def applied(competition: Competition, admission: Admission) -> Competition:
    others = (each for each in competition.entrants if each.id != admission.entrant.id)
    kept = (each for each in competition.pairings if each.slot not in admission.undone)
    return replace(
        competition, entrants=(*others, admission.entrant), pairings=(*kept, *admission.pairings)
    )


def _pairings_of(competition: Competition, entrant_id: int) -> list[Pairing]:
    return [each for each in competition.pairings if entrant_id in history.players(each)]


def _forfeited(pairing: Pairing, entrant_id: int) -> bool:
    return history.is_unplayed(pairing) and entrant_id in history.losers(pairing)


def _is_new(competition: Competition, entrant: Entrant) -> bool:
    return all(each.id != entrant.id for each in competition.entrants)


def _reopening(competition: Competition, entrant: Entrant, forfeits: list[Pairing]) -> Admission:
    """Reopens those of the forfeits whose other player is still there."""
    gone = history.withdrawn(competition) - {entrant.id}
    again = [
        replace(each, result=None) for each in forfeits if gone.isdisjoint(history.players(each))
    ]
    return Admission(entrant, tuple(each.slot for each in again), tuple(again))


def _into_round(competition: Competition, entrant: Entrant) -> Admission | None:
    """In Swiss and lives, whoever was paired in the latest round still has their old place."""
    latest = history.latest_round(competition)
    current = [each for each in competition.pairings if each.slot.round == latest]
    own = [each for each in current if entrant.id in history.players(each)]
    if own:
        lost = [each for each in own if _forfeited(each, entrant.id)]
        admission = _reopening(competition, entrant, lost)
    else:
        admission = Admission(replace(entrant, first_round=latest + 1))
    if competition.format is Format.LIVES:
        return admission if lives.lives_left(applied(competition, admission))[entrant.id] else None
    if own:
        return admission
    if swiss.late_entry_round(competition) is None:
        return None
    met, gone = history.meetings(competition.pairings), history.withdrawn(competition)
    for bye in (each for each in current if each.second is None and each.first not in gone):
        if history.has_open_match(competition) and not met[bye.first, entrant.id]:
            match = Pairing(bye.slot, bye.first, entrant.id)
            return Admission(replace(entrant, first_round=latest), (bye.slot,), (match,))
    return admission


def _into_division(
    competition: Competition, entrant: Entrant, facts: Circumstances
) -> Admission | None:
    gone = history.withdrawn(competition)
    size = sum(each.division == entrant.division for each in competition.entrants)
    if _is_new(competition, entrant) and (facts.half_season_gone or size >= divisions.LARGEST):
        return None
    forfeits = [
        each
        for each in _pairings_of(competition, entrant.id)
        if _forfeited(each, entrant.id)
        and (entrant.id not in gone or each.slot in facts.by_withdrawal)
    ]
    return _reopening(competition, entrant, forfeits)


def _into_bracket(
    competition: Competition, entrant: Entrant, facts: Circumstances
) -> Admission | None:
    stored = {each.slot for each in competition.pairings}
    decided = [each for each in competition.pairings if each.result]
    contested = {each.slot for each in decided if not history.is_unplayed(each)}
    played = contested | set(facts.begun)
    back = applied(competition, Admission(entrant))

    def taking(node: Node, entrant: Entrant, first: Side, second: Side) -> Admission | None:
        onward = brackets.onward(competition, node.slot)
        if not played.isdisjoint(onward):
            return None
        # A first round is stored as it is to be played. The rest follow from it, and from seats.
        pairing = None if node.feeds else brackets.due(back, node.slot, first, second)
        if node.feeds and node.pairing and node.slot in stored and _can_meet(back, node, entrant):
            pairing = replace(node.pairing, result=None)
        return Admission(entrant, tuple(sorted(onward & stored)), (pairing,) if pairing else ())

    if old := brackets.furthest(back).get(entrant.id):
        if old.slot in contested and entrant.id in (old.first, old.second):
            return Admission(entrant) if old.winner == entrant.id else None
        if old.slot not in stored and stored.isdisjoint(brackets.onward(competition, old.slot)):
            return Admission(entrant)
        if admission := taking(old, entrant, old.first, old.second):
            return admission
    has_played = any(each.slot in played for each in _pairings_of(competition, entrant.id))
    for seat, node, opponent in _open_seats(competition):
        may_sit = opponent != entrant.id and not (has_played and node.slot.stage == MAIN)
        sides = (opponent, entrant.id) if seat % 2 else (entrant.id, opponent)
        if may_sit and (admission := taking(node, replace(entrant, seat=seat), *sides)):
            return admission
    return None


def _can_meet(competition: Competition, node: Node, entrant: Entrant) -> bool:
    """Whether this is the entrant's own match, against an opponent who is still there."""
    sides = {node.first, node.second}
    unavailable = {*Vacancy, *brackets.absent(competition, node.slot)}
    return entrant.id in sides and sides.isdisjoint(unavailable)


def _open_seats(competition: Competition) -> Iterator[tuple[int, Node, Side]]:
    """Yields each seat that nobody fills, with its match and opponent, the best to give first.

    The first round's byes and no-shows come before the consolation's places for losers.
    """
    places = brackets.all_places(competition)
    stored = {each.slot for each in competition.pairings}
    seeds = {each.id: each.seed for each in competition.entrants}
    opening = []
    for index, node in enumerate(places.values()):
        unplayed = node.pairing is None or history.is_unplayed(node.pairing)
        if not node.feeds and unplayed:
            holder = node.winner
            if holder in brackets.absent(competition, node.slot):
                holder = Vacancy.EMPTY
            next_is_open = Slot(MAIN, 2, (node.slot.number + 1) // 2) in stored
            seed = seeds[holder] if isinstance(holder, int) else inf
            # A place with no opponent would be a free pass, so it is given last.
            order = next_is_open, seed == inf, -seed
            opening.append((order, 2 * index + (node.first == holder), node, holder))
    yield from (each[1:] for each in sorted(opening, key=lambda each: each[0]))
    for index, node in enumerate(places.values()):
        sides = node.first, node.second
        for side, feed in enumerate(node.feeds):
            if feed.takes_loser and sides[side] is Vacancy.EMPTY:
                yield 2 * index + side, node, sides[1 - side]
