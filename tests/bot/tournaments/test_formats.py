"""What holds in every event, whatever happens in it."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import ceil, log2

import pytest

from bot.tournaments import brackets, formats, lives
from bot.tournaments.competition import CONSOLATION, MAIN, Format, Kind, Slot

from .events import RandomEvent, field, open_matches, paired, played_out, sides, without

BRACKETS = (Format.KNOCKOUT, Format.CONSOLATION)
BY_ROUNDS = (Format.SWISS, Format.LIVES)


def gone(competition):
    return {each.id for each in competition.entrants if each.withdrawn}


def met(pairings):
    return Counter(frozenset(sides(each)) for each in pairings if each.second)


def ways_to_pair(entrants):
    if not entrants:
        yield []
    for other in entrants[1:]:
        for rest in ways_to_pair([each for each in entrants[1:] if each != other]):
            yield [(entrants[0], other), *rest]


def check_step(before, new):
    after = replace(before, pairings=before.pairings + new)
    assert formats.next_pairings(after) == ()
    assert len({each.slot for each in after.pairings}) == len(after.pairings)

    in_a_round = Counter((each.slot[:2], side) for each in after.pairings for side in sides(each))
    assert set(in_a_round.values()) <= {1}
    playing = Counter(side for each in open_matches(after) for side in sides(each))
    assert before.format is Format.LEAGUE or set(playing.values()) <= {1}

    left = gone(before)
    assert left.isdisjoint(playing)
    for each in new:
        if left.intersection(sides(each)):
            assert before.format in BRACKETS
            assert each.result.kind in (Kind.FORFEIT, Kind.DOUBLE_FORFEIT)
            assert each.result.winner not in left
        elif each.second is None:
            assert (each.result.kind, each.result.winner) == (Kind.BYE, each.first)
        else:
            assert each.result is None
    if new and before.format in BY_ROUNDS:
        check_round(before, new)


def check_round(before, new):
    assert not open_matches(before)
    table = [row for row in formats.standings(before) if row.entrant not in gone(before)]
    if before.format is Format.LIVES:
        scores = {each: left for each, left in lives.lives_left(before).items() if left}
    else:
        scores = {row.entrant: row.rounds_won for row in table}
    assert sorted(side for each in new for side in sides(each)) == sorted(scores)

    had = Counter(each.first for each in before.pairings if each.second is None)
    resting = [each.first for each in new if each.second is None]
    due = [each for each in scores if had[each] == min(had[other] for other in scores)]
    assert len(resting) == len(scores) % 2
    assert set(resting) <= set(due)

    starters = sum(each.first_round == 1 for each in before.entrants)
    if len(scores) > 8 or (before.format is Format.SWISS and starters <= 6):
        return
    # Few enough are left to try every other way.
    order, earlier = [row.entrant for row in table if row.entrant in scores], met(before.pairings)

    def cost(pairs, bye):
        return (
            sum(earlier[frozenset(pair)] for pair in pairs),
            -order.index(bye) if bye else 0,
            sum((scores[a] - scores[b]) ** 2 for a, b in pairs),
        )

    best = min(
        cost(pairs, bye)
        for bye in (due if resting else [None])
        for pairs in ways_to_pair([each for each in order if each != bye])
    )
    assert cost([sides(each) for each in new if each.second], next(iter(resting), None)) == best


def check_standings(competition):
    table = formats.standings(competition)
    assert sorted(row.entrant for row in table) == sorted(each.id for each in competition.entrants)
    order = [(row.division, row.place) for row in table]
    assert order == sorted(order)
    for division, place in set(order):
        assert place == order.index((division, place)) - order.index((division, 1)) + 1
    (names,) = {tuple(name for name, _ in row.tie_breaks) for row in table}
    assert set(names) <= set(formats.TIE_BREAKS)


def check_end(competition, corrected):
    assert formats.is_over(competition)
    check_standings(competition)
    champions, table = formats.champions(competition), formats.standings(competition)
    if champions:
        assert champions == tuple(row.entrant for row in table if row.division == row.place == 1)
    staying = {each.id for each in competition.entrants if each.division == 1} - gone(competition)

    if competition.format in BRACKETS:
        check_brackets(competition, champions)
    elif competition.format is Format.LIVES:
        assert len(champions) <= 1
        if not corrected:
            left = {row.entrant for row in table if row.losses < competition.lives}
            assert set(champions) == left & staying
            assert max(row.losses for row in table) <= competition.lives
    else:
        assert bool(champions) == bool(staying)
        assert set(champions) <= staying
        assert set(met(competition.pairings).values()) <= {1}


def check_brackets(competition, champions):
    finals = [each.result.winner for each in competition.pairings if each.is_final]
    assert len(finals) <= 1
    assert list(champions) == [won for won in finals if won]
    beaten = {MAIN: {}, CONSOLATION: {}}
    for each in sorted(competition.pairings, key=lambda each: each.slot.round):
        out = beaten[each.slot.stage]
        assert out.keys().isdisjoint(sides(each))
        out |= {side: each for side in sides(each) if side != each.result.winner}
    assert len(beaten[MAIN].keys() | gone(competition) | set(champions)) == len(
        competition.entrants
    )

    if competition.format is Format.CONSOLATION:
        entered = {
            side
            for each in competition.pairings
            for side in sides(each)
            if each.slot.stage == CONSOLATION
        }
        earned = {
            loser
            for loser, match in beaten[MAIN].items()
            if not match.is_final and match.result.kind in (Kind.PLAYED, Kind.ADJUDICATED)
        }
        assert earned - gone(competition) <= entered <= earned
    drawn = {place.pairing for place in brackets.all_places(competition).values()}
    assert drawn - {None} == set(competition.pairings)


def run(format, size, seed, trouble):
    event = RandomEvent(format, size, seed, trouble)
    for before, new in event.steps():
        check_step(before, new)
        if size <= 8:
            check_standings(before)
    check_end(event.now, event.corrected)
    return event.now


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("trouble", [0.1, 0.3, 0.6])
def test_small_events_keep_the_rules_through_any_trouble(format, trouble):
    for size in range(4, 18):
        for seed in range(12 if size < 10 else 3):
            run(format, size, seed, trouble)


@pytest.mark.parametrize("format", Format)
def test_large_events_keep_the_rules_through_any_trouble(format):
    for size in (31, 33, 64, 256):
        run(format, size, seed=size, trouble=0.15)


@pytest.mark.parametrize("format", Format)
def test_an_untroubled_event_has_the_matches_that_were_promised(format):
    for size in (*range(4, 35), 100, *([] if format in BY_ROUNDS else [129, 255, 256])):
        done = run(format, size, seed=size, trouble=0)
        matches = Counter(each.slot.stage for each in done.pairings if each.second)
        rounds = max(each.slot.round for each in done.pairings)
        expected = formats.expected_rounds(format, size, lives=done.lives)
        assert formats.champions(done)
        if format in BRACKETS:
            assert matches[MAIN] == size - 1
            assert matches[CONSOLATION] == (size - 3 if format is Format.CONSOLATION else 0)
            assert 0 <= expected - rounds <= (format is Format.CONSOLATION)
        elif format is Format.SWISS:
            assert rounds == expected == ({4: 3, 5: 5, 6: 5}.get(size) or ceil(log2(size)) + 1)
            assert matches[MAIN] == rounds * (size // 2)
        elif format is Format.LIVES:
            assert (size - 1) * done.lives <= matches[MAIN] < size * done.lives
            assert abs(expected - rounds) <= 3
        else:
            assert met(done.pairings).keys() == {
                frozenset((a.id, b.id))
                for a, b in combinations(done.entrants, 2)
                if a.division == b.division
            }
            assert expected == max(Counter(each.division for each in done.entrants).values()) - 1


@pytest.mark.parametrize("format", Format)
def test_the_order_in_which_things_are_stored_changes_nothing(format):
    for before, new in RandomEvent(format, 13, seed=1, trouble=0.2).steps():
        turned = replace(before, entrants=before.entrants[::-1], pairings=before.pairings[::-1])
        assert formats.next_pairings(turned) == new
        assert formats.standings(turned) == formats.standings(before)


@pytest.mark.parametrize("format", Format)
def test_nothing_is_paired_once_everyone_has_left(format):
    event = without(paired(field(format, 8)), *range(1, 9))
    assert formats.next_pairings(event) == ()
    assert formats.is_over(event)
    assert formats.champions(event) == ()


@pytest.mark.parametrize("format", Format)
def test_the_only_one_who_stays_is_champion(format):
    event = paired(without(paired(field(format, 8)), *range(1, 8)))
    assert formats.is_over(event)
    assert formats.champions(event) == (8,)


@pytest.mark.parametrize("format", Format)
def test_there_is_no_champion_before_the_end(format):
    for event in (field(format, 4), paired(field(format, 4))):
        assert not formats.is_over(event)
        assert formats.champions(event) == ()


@pytest.mark.parametrize("format", Format)
def test_a_match_is_replayed_unless_a_later_round_stands_on_it_or_a_player_has_left(format):
    done = played_out(field(format, 8))
    first, last = done.pairings[0], done.pairings[-1]
    assert formats.can_replay(done, first.slot) == (format not in BY_ROUNDS)
    assert bool(formats.dependants(done, first.slot)) == (format in BRACKETS)
    assert formats.can_replay(done, last.slot)
    assert not formats.can_replay(without(done, last.first), last.slot)
    assert not formats.can_replay(done, Slot(MAIN, 99, 1))
