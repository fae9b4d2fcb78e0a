import hmac

from bot.tournaments.competition import Format
from bot.tournaments.draw import draw


def by_lots(ids, secret):
    return sorted(ids, key=lambda each: hmac.new(secret, b"seed:%d" % each, "sha256").hexdigest())


def test_anyone_can_check_the_lots():
    entrants = draw(Format.KNOCKOUT, range(1, 21), None, b"secret")
    assert [each.id for each in entrants] == by_lots(range(1, 21), b"secret")
    assert [(each.seed, each.division) for each in entrants] == [(n, 1) for n in range(1, 21)]


def test_seeds_follow_rating_and_then_lots():
    ratings = {1: 1400, 2: 1500, 3: 1500, 4: 1500, 5: 1600}
    entrants = draw(Format.SWISS, range(1, 7), ratings, b"s")
    assert [each.id for each in entrants] == [5, *by_lots([2, 3, 4], b"s"), 1, 6]
