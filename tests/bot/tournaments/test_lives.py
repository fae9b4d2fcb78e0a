from bot.tournaments import formats
from bot.tournaments.competition import Format, Kind
from bot.tournaments.lives import lives_left

from .events import beat, field, paired, rows, sides, with_rounds

TWO_ROUNDS = [(1, 2), (3, 4)], [(1, 3), (2, 4)]


def lives(*rounds):
    return with_rounds(field(Format.LIVES, 4), *rounds)


def next_round(event):
    return [sides(each) for each in formats.next_pairings(event)]


def test_the_leader_has_the_bye_if_that_avoids_a_rematch():
    assert next_round(lives(*TWO_ROUNDS)) == [[2, 3], [1]]


def test_the_last_two_meet_again_until_one_is_out():
    event = beat(paired(lives(*TWO_ROUNDS, [(2, 3), (1,)])), 2, 1)
    assert not formats.is_over(event)
    event = beat(event, 2, 1)
    assert formats.champions(event) == (2,)
    assert rows(event) == [
        (2, 1, 4, 1, 1, 5),
        (1, 2, 3, 2, 0, 5),
        (3, 3, 1, 2, 0, 3),
        (4, 4, 0, 2, 0, 2),
    ]


def test_a_double_forfeit_on_the_last_lives_leaves_no_champion():
    event = lives(*TWO_ROUNDS, [(2, 3), (1,)], [(2, 1)], [(1, 2, Kind.DOUBLE_FORFEIT)])
    assert formats.is_over(event)
    assert formats.champions(event) == ()


def test_a_correction_brings_back_one_who_was_put_out_and_spares_the_wrongly_beaten():
    # Round 2 was first entered as a win for 2, who went on to beat 3.
    event = lives([(1, 2), (3, 4)], [(1, 3), (4, 2)], [(2, 3), (1,)])
    assert lives_left(event) == {1: 2, 2: 0, 3: 1, 4: 1}
    assert next_round(event) == [[1, 4], [3]]
