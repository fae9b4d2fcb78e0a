"""Tournaments for tests: written out by hand, or run at random as the bot would run them."""

import random
from dataclasses import replace

from bot.tournaments import formats, swiss
from bot.tournaments.competition import (
    MAIN,
    Competition,
    Entrant,
    Format,
    Kind,
    Pairing,
    Result,
    Slot,
)
from bot.tournaments.draw import draw


def field(format, size, **options):
    """Each entrant's ID is their seed."""
    return Competition(format, tuple(Entrant(n, n) for n in range(1, size + 1)), **options)


def with_rounds(competition, *rounds):
    """A round is a list of (winner, loser[, kind]), or (entrant,) for a bye."""
    pairings = []
    for round_number, matches in enumerate(rounds, 1):
        for number, (won, *rest) in enumerate(matches, 1):
            lost, kind, *_ = [*rest, Kind.PLAYED] if rest else [None, Kind.BYE]
            result = Result(kind, None if kind is Kind.DOUBLE_FORFEIT else won)
            pairings.append(Pairing(Slot(MAIN, round_number, number), won, lost, result))
    return replace(competition, pairings=tuple(pairings))


def paired(competition):
    return replace(competition, pairings=competition.pairings + formats.next_pairings(competition))


def with_results(competition, results):
    pairings = tuple(
        replace(each, result=results[each.slot]) if each.slot in results else each
        for each in competition.pairings
    )
    return replace(competition, pairings=pairings)


def beat(competition, won, lost, kind=Kind.PLAYED, points=(0, 0)):
    """Settle their latest match, and store what follows. The winner's points come first."""
    *_, match = (each for each in competition.pairings if set(sides(each)) == {won, lost})
    result = Result(
        kind,
        None if kind is Kind.DOUBLE_FORFEIT else won,
        points if match.first == won else points[::-1],
    )
    return paired(with_results(competition, {match.slot: result}))


def without(competition, *leaving):
    """They withdraw, and forfeit their open matches."""
    entrants = tuple(
        replace(each, withdrawn=True) if each.id in leaving else each
        for each in competition.entrants
    )
    forfeits = {}
    for match in open_matches(competition):
        staying = [side for side in sides(match) if side not in leaving]
        if len(staying) < 2:
            forfeit = Result(Kind.FORFEIT, staying[0]) if staying else None
            forfeits[match.slot] = forfeit or Result(Kind.DOUBLE_FORFEIT, None)
    return with_results(replace(competition, entrants=entrants), forfeits)


def with_late_entrant(competition):
    seed = len(competition.entrants) + 1
    late = Entrant(seed, seed, first_round=swiss.late_entry_round(competition), late=True)
    return replace(competition, entrants=(*competition.entrants, late))


def played_out(competition, choose=min):
    competition = paired(competition)
    while matches := open_matches(competition):
        results = {each.slot: Result(Kind.PLAYED, choose(sides(each))) for each in matches}
        competition = paired(with_results(competition, results))
    return competition


def sides(pairing):
    return [side for side in (pairing.first, pairing.second) if side is not None]


def open_matches(competition):
    return [each for each in competition.pairings if each.result is None]


def rows(competition):
    """The standings as (entrant, place, wins and byes, losses, *tie-breaks)."""
    return [
        (
            row.entrant,
            row.place,
            row.rounds_won,
            row.losses,
            *(value for _, value in row.tie_breaks),
        )
        for row in formats.standings(competition)
    ]


class RandomEvent:
    """Results come in any order. `trouble` is how often something else happens."""

    def __init__(self, format, size, seed, trouble):
        self.random, self.trouble = random.Random(f"{format} {size} {seed}"), trouble
        secret = self.random.randbytes(16)
        entrants = draw(format, range(1, size + 1), None, secret)
        self.now = Competition(format, entrants, secret=secret, lives=2 + seed % 2)
        self.corrected = False

    def steps(self):
        """Each state in which the bot asks for pairings, with those it is given."""
        for _ in range(500):
            new = formats.next_pairings(self.now)
            yield self.now, new
            self.now = replace(self.now, pairings=self.now.pairings + new)
            if not open_matches(self.now):
                return
            self._finish_some()
            for happening in (self._withdraw, self._enter_late, self._correct, self._replay):
                if self.random.random() < self.trouble:
                    happening()
        raise AssertionError("The event never ends")

    def _finish_some(self):
        matches = open_matches(self.now)
        count = self.random.choice([len(matches), self.random.randint(1, len(matches))])
        results = {each.slot: self._result(each) for each in self.random.sample(matches, count)}
        self.now = with_results(self.now, results)

    def _result(self, match):
        kind, won = Kind.PLAYED, self.random.choice(sides(match))
        if self.random.random() < self.trouble:
            kind = self.random.choice([Kind.ADJUDICATED, Kind.FORFEIT, Kind.DOUBLE_FORFEIT])
        if kind is Kind.PLAYED:
            points = 5, self.random.randrange(5)
            return Result(kind, won, points if won == match.first else points[::-1])
        return Result(kind, None if kind is Kind.DOUBLE_FORFEIT else won)

    def _withdraw(self):
        ids = [each.id for each in self.now.entrants]
        count = self.random.randint(1, max(1, round(len(ids) * self.trouble / 2)))
        self.now = without(self.now, *self.random.sample(ids, count))

    def _enter_late(self):
        has_room = self.now.format is Format.SWISS and len(self.now.entrants) < 256
        if has_room and swiss.late_entry_round(self.now):
            self.now = with_late_entrant(self.now)

    def _correct(self):
        if matches := [each for each in self.now.pairings if each.result and each.second]:
            match = self.random.choice(matches)
            self._change(match.slot, self._result(match))

    def _replay(self):
        slot = self.random.choice(self.now.pairings).slot
        if formats.can_replay(self.now, slot):
            self._change(slot, None)

    def _change(self, slot, result):
        undone = formats.dependants(self.now, slot)
        kept = tuple(each for each in self.now.pairings if each.slot not in undone)
        self.now = with_results(replace(self.now, pairings=kept), {slot: result})
        self.corrected = True
