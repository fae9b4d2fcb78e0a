import hmac
import random
from collections import Counter

from bot.tournaments import formats
from bot.tournaments.competition import Competition, Format
from bot.tournaments.draw import draw, earned_divisions

from .events import paired, played_out, without


def by_lots(ids, secret):
    return sorted(ids, key=lambda each: hmac.new(secret, b"seed:%d" % each, "sha256").hexdigest())


def season(ids, last_season):
    ratings = {each: -each for each in ids}
    return Competition(Format.LEAGUE, draw(Format.LEAGUE, ids, ratings, b"s", last_season))


def divisions(competition):
    count = max(each.division for each in competition.entrants)
    return [
        [each.id for each in competition.entrants if each.division == division]
        for division in range(1, count + 1)
    ]


def test_anyone_can_check_the_lots():
    entrants = draw(Format.KNOCKOUT, range(1, 21), None, b"secret")
    assert [each.id for each in entrants] == by_lots(range(1, 21), b"secret")
    assert [(each.seed, each.division) for each in entrants] == [(n, 1) for n in range(1, 21)]


def test_seeds_follow_rating_and_then_lots():
    ratings = {1: 1400, 2: 1500, 3: 1500, 4: 1500, 5: 1600}
    entrants = draw(Format.SWISS, range(1, 7), ratings, b"s")
    assert [each.id for each in entrants] == [5, *by_lots([2, 3, 4], b"s"), 1, 6]


def test_a_first_season_is_divided_by_seed():
    assert divisions(season(range(1, 12), {})) == [[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11]]


def test_two_go_up_and_two_go_down():
    done = played_out(season(range(1, 19), {}))
    assert formats.champions(done) == (1,)
    assert divisions(season(range(1, 19), earned_divisions(done))) == [
        [1, 2, 3, 4, 7, 8],
        [5, 6, 9, 10, 13, 14],
        [11, 12, 15, 16, 17, 18],
    ]


def test_one_who_withdrew_takes_a_place_going_down():
    earned = earned_divisions(played_out(without(paired(season(range(1, 13), {})), 1)))
    assert [earned[each] for each in range(1, 7)] == [2, 1, 1, 1, 1, 2]


def test_newcomers_start_at_the_bottom_however_strong():
    last = dict.fromkeys(range(11, 17), 1) | dict.fromkeys(range(17, 23), 2)
    assert divisions(season([1, 2, *last], last))[1] == [1, 2, *range(17, 23)]
    assert divisions(season([1, 2, 3, 4, *last], last))[2] == [1, 2, 3, 4]


def test_divisions_have_four_to_eight_and_keep_the_earned_order():
    for size in range(4, 257):
        chance = random.Random(size)
        returning = chance.sample(range(size), chance.randint(0, size))
        last = {each: chance.randint(1, 1 + size // 5) for each in returning}
        entrants = season(range(size), last).entrants
        sizes = Counter(each.division for each in entrants)
        assert sorted(sizes) == list(range(1, len(sizes) + 1))
        assert set(sizes.values()) <= set(range(4, 9))
        order = [now for _, now in sorted((last.get(e.id, 999), e.division) for e in entrants)]
        assert order == sorted(order)
