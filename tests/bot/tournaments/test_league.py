from bot.tournaments import formats
from bot.tournaments.competition import Format, Kind

from .events import beat, field, open_matches, paired, played_out, rows, without


def league(size, *results):
    event = paired(field(Format.LEAGUE, size))
    for result in results:
        event = beat(event, *result)
    return event


def points(event):
    return {row[0]: row[4] for row in rows(event)}


def test_every_fixture_is_open_at_once_and_there_are_no_byes():
    event = league(5)
    assert len(open_matches(event)) == len(event.pairings) == 10


def test_a_win_is_three_a_played_loss_one_and_a_forfeit_nothing():
    event = league(
        6, (1, 2), (1, 3, Kind.ADJUDICATED), (1, 4, Kind.FORFEIT), (5, 6, Kind.DOUBLE_FORFEIT)
    )
    assert points(event) == {1: 9, 2: 1, 3: 1, 4: 0, 5: 0, 6: 0}


def test_head_to_head_comes_before_match_points():
    close, wide = (Kind.PLAYED, (5, 4)), (Kind.PLAYED, (5, 0))
    event = league(4, (2, 1, *close), (1, 3, *wide), (1, 4, *wide), (2, 3, *close), (4, 2, *wide))
    assert rows(event)[:2] == [(2, 1, 2, 1, 7, 1, -3), (1, 2, 2, 1, 7, 0, 9)]


def test_match_points_decide_a_circle_of_wins():
    event = league(
        4, (1, 2, Kind.PLAYED, (5, 4)), (2, 3, Kind.PLAYED, (5, 3)), (3, 1, Kind.PLAYED, (5, 0))
    )
    assert rows(event)[:3] == [(3, 1, 1, 1, 4, 1, 3), (2, 2, 1, 1, 4, 1, 1), (1, 3, 1, 1, 4, 1, -4)]


def test_withdrawing_before_half_ones_fixtures_annuls_them_all():
    event = without(league(6, (1, 2), (3, 1)), 1)
    assert set(points(event).values()) == {0}
    assert rows(event)[-1] == (1, 6, 0, 0, 0, 0, 0)


def test_withdrawing_at_half_keeps_the_results_and_forfeits_the_rest():
    event = without(league(5, (1, 2), (3, 1)), 1)
    assert points(event) == {1: 4, 2: 1, 3: 3, 4: 3, 5: 3}


def test_the_champion_has_not_withdrawn():
    event = played_out(without(league(5, (1, 2), (1, 3), (1, 4), (5, 2), (3, 5), (4, 5)), 1), max)
    assert points(event)[1] > points(event)[5]
    assert formats.champions(event) == (4,)
