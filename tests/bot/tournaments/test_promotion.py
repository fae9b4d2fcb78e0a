import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from bot.tournaments import formats, history
from bot.tournaments.competition import Competition, Format, Kind, Result
from bot.tournaments.draw import draw, lot
from bot.tournaments.promotion import finishes, moves

from .events import open_matches, paired, played_out, sides, with_results, without


def season(ids, last=None, placed=None, secret=b"s"):
    """The lower the ID, the higher the rating."""
    ratings, ended = {each: -each for each in ids}, finishes(last) if last else {}
    entrants = draw(Format.LEAGUE, sorted(ids), ratings, secret, ended, placed or {})
    return Competition(Format.LEAGUE, entrants, secret=secret)


def divisions(competition):
    return [
        [each.id for each in competition.entrants if each.division == division]
        for division in range(1, max(each.division for each in competition.entrants) + 1)
    ]


def upto(count, but=()):
    return [each for each in range(1, count + 1) if each not in but]


def test_a_first_season_is_divided_by_seed():
    assert divisions(season(upto(11))) == [[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11]]


def test_two_go_up_and_two_go_down():
    assert divisions(season(upto(18), played_out(season(upto(18))))) == [
        [1, 2, 3, 4, 7, 8],
        [5, 6, 9, 10, 13, 14],
        [11, 12, 15, 16, 17, 18],
    ]


def test_one_moves_each_way_beside_a_division_of_four():
    assert moves(played_out(season(upto(9)))) == {5: -1, 6: 1}


def test_one_who_withdrew_takes_a_place_going_down():
    done = played_out(without(paired(season(upto(12))), 1))
    assert moves(done) == {6: -1, 1: -1, 7: 1, 8: 1}


@pytest.mark.parametrize(
    ("leavers", "top"),
    [([1], [2, 3, 4, 5, 7, 8]), ([1, 2], [3, 4, 5, 6, 7, 8]), ([1, 2, 3], [4, 5, 6, 7, 8, 9])],
)
def test_a_gap_is_filled_by_fewer_relegations_and_then_more_promotions(leavers, top):
    last = played_out(season(upto(12)))
    assert divisions(season(upto(12 + len(leavers), but=leavers), last))[0] == top


def test_newcomers_start_at_the_bottom_however_strong():
    last = played_out(season(range(11, 23)))
    assert divisions(season([1, 2, *range(11, 23)], last))[1][:2] == [1, 2]
    assert divisions(season([1, 2, 3, 4, *range(11, 23)], last))[2] == [1, 2, 3, 4]


def test_an_existing_league_moves_in_as_it_is():
    placed = dict.fromkeys(range(5, 16), 1) | dict.fromkeys(range(2, 5), 2)
    assert divisions(season(upto(15), placed=placed)) == [list(range(5, 16)), [1, 2, 3, 4]]


def test_one_placing_leaves_the_rest_to_the_seeds():
    assert divisions(season(upto(12), placed={1: 2})) == [upto(7, [1]), [1, 8, 9, 10, 11, 12]]


def test_a_placing_gives_way_to_the_smallest_size():
    assert divisions(season(upto(5), placed={1: 2, 2: 9})) == [upto(5)]


def played_at_random(competition, chance):
    """Some never play, and some leave."""
    competition = paired(competition)
    ids = [each.id for each in competition.entrants]
    idle = {each for each in ids if chance.random() < 0.1}
    results = {}
    for match in open_matches(competition):
        present = [each for each in sides(match) if each not in idle]
        kind = [Kind.DOUBLE_FORFEIT, Kind.FORFEIT, Kind.PLAYED][len(present)]
        results[match.slot] = Result(kind, chance.choice(present) if present else None)
    return without(with_results(competition, results), *(e for e in ids if chance.random() < 0.04))


@cache
def five_seasons(seed):
    """Each finished season with the draw that follows it. Leavers may come back later."""
    chance = random.Random(seed)
    people, turnover = upto(chance.randint(8, 40)), chance.choice([0, 0.1, 0.25, 0.5])
    ids = chance.sample(people, max(4, len(people) * 3 // 4))
    drawn, pairs = season(ids, secret=chance.randbytes(8)), []
    for _ in range(5):
        done = played_at_random(drawn, chance)
        ids = [each for each in people if (each in ids) != (chance.random() < turnover)]
        ids = ids if len(ids) >= 4 else people[:4]
        drawn = season(ids, done, secret=chance.randbytes(8))
        pairs.append((done, drawn))
    return pairs


def every_turn_of_season():
    return [pair for seed in range(80) for pair in five_seasons(seed)]


def has_played(competition):
    played = [each for each in competition.pairings if not history.is_unplayed(each)]
    return {entrant for each in played for entrant in sides(each)}


def can_be_divided(done, drawn, smallest, largest):
    """Whether any divisions of such sizes keep the rules on moving. It tries every size."""
    was, played = {each.id: each.division for each in done.entrants}, has_played(done)
    ranges = [(was[e.id] + 1, was[e.id] - (e.id in played)) for e in drawn.entrants if e.id in was]

    @cache
    def fill(division, waiting, new):
        if not waiting:
            return not new or any(
                fill(0, (), new - size) for size in range(smallest, min(largest, new) + 1)
            )
        if waiting[0][0] < division:
            return False
        allowed = [each for each in waiting if each[1] <= division]
        for size in range(smallest, largest + 1):
            rest = tuple(sorted((Counter(waiting) - Counter(allowed[:size])).elements()))
            short = max(0, size - len(allowed))
            if (not short or (not rest and short <= new)) and fill(division + 1, rest, new - short):
                return True
        return False

    return fill(1, tuple(sorted(ranges)), len(drawn.entrants) - len(ranges))


def test_over_five_seasons_the_draw_keeps_every_rule_that_can_be_kept():
    kept = even = 0
    for done, drawn in every_turn_of_season():
        sizes = [len(each) for each in divisions(drawn)]
        assert min(sizes) >= 3
        if not can_be_divided(done, drawn, 3, 9):
            continue
        kept += 1
        was, now = ({e.id: e.division for e in each.entrants} for each in (done, drawn))
        back = was.keys() & now.keys()
        assert all(abs(now[each] - was[each]) <= 1 for each in back)
        assert {each for each in back if now[each] < was[each]} <= has_played(done)
        assert all(now[new] >= now[each] for new in now.keys() - back for each in back)
        if any(can_be_divided(done, drawn, size, size + 2) for size in range(3, 8)):
            even += 1
            assert max(sizes) - min(sizes) <= 2
    assert kept > 350 and even > 300


def test_over_five_seasons_the_best_who_played_go_up_and_as_many_go_down():
    for done, _ in every_turn_of_season():
        moved, gone, played = moves(done), history.withdrawn(done), has_played(done)
        number = {each: at for at, each in enumerate(sorted(e.id for e in done.entrants), 1)}
        order = {
            row.entrant: (row.entrant in gone, row.place, lot(done.secret, number[row.entrant]))
            for row in formats.standings(done)
        }
        tables = [sorted(each, key=order.get) for each in divisions(done)]
        assert all(moved.get(each) != 1 for each in tables[0])
        assert all(moved.get(each) != -1 for each in tables[-1])
        for upper, lower in pairwise(tables):
            fit = [e for e in lower if e in played - gone and moved.get(e) != -1]
            up = fit[: 2 if min(len(upper), len(lower)) >= 5 else 1]
            assert [each for each in lower if moved.get(each) == 1] == up
            assert [each for each in upper if moved.get(each) == -1] == upper[
                len(upper) - len(up) :
            ]


def test_over_five_seasons_nobody_goes_up_into_a_gap_while_another_goes_down():
    extra = 0
    for done, drawn in every_turn_of_season():
        ended = finishes(done)
        back = [(ended[e.id], e.division) for e in drawn.entrants if e.id in ended]
        for end, now in back:
            if now < end.division == end.earned:
                extra += 1
                assert not any(other.division == now < to for other, to in back)
    assert extra > 20


def test_with_no_turnover_the_draw_is_what_the_table_said():
    checked = 0
    for done, _ in every_turn_of_season():
        sizes = [len(each) for each in divisions(done)]
        if max(sizes) - min(sizes) <= 2 and max(sizes) < 9:
            again = season([each.id for each in done.entrants], done)
            earned = {each: end.earned for each, end in finishes(done).items()}
            assert {each.id: each.division for each in again.entrants} == earned
            checked += 1
    assert checked > 100


def test_over_five_seasons_an_organiser_can_place_anyone():
    for at, (done, drawn) in enumerate(every_turn_of_season()):
        chance, ids = random.Random(at), [each.id for each in drawn.entrants]
        whom, where = chance.choice(ids), chance.randint(1, len(divisions(drawn)))
        tables = divisions(season(ids, done, {whom: where}))
        assert whom in tables[where - 1] and min(map(len, tables)) >= 3


def test_the_lots_and_not_the_seeds_part_those_who_are_level():
    drawn = paired(season(upto(6), placed={1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2}))
    winners = {frozenset(p): p[0] for p in [(1, 2), (2, 3), (3, 1), (4, 5), (5, 6), (6, 4)]}
    level = played_out(drawn, lambda pair: winners[frozenset(pair)])
    assert {each for n in range(30) for each in moves(replace(level, secret=bytes([n])))} == {
        *upto(6)
    }
