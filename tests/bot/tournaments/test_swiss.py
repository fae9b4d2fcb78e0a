from dataclasses import replace

import pytest

from bot.tournaments import formats
from bot.tournaments.competition import Format, Kind
from bot.tournaments.swiss import late_entry_round

from .events import (
    field,
    open_matches,
    paired,
    played_out,
    rows,
    sides,
    with_late_entrant,
    with_rounds,
    without,
)


def swiss(size, *rounds, **options):
    return with_rounds(field(Format.SWISS, size, **options), *rounds)


def test_head_to_head_separates_those_who_have_all_met():
    event = swiss(4, [(1, 4), (2, 3)], [(1, 3), (4, 2)], [(2, 1), (3, 4)])
    assert rows(event) == [
        (2, 1, 2, 1, 1, 3, 4),
        (1, 2, 2, 1, 0, 3, 4),
        (3, 3, 1, 2, 1, 4, 5),
        (4, 4, 1, 2, 0, 4, 5),
    ]
    assert formats.champions(event) == (2,)


def test_buchholz_decides_when_the_tied_have_not_all_met():
    event = swiss(
        8,
        [(1, 2), (3, 4), (5, 6), (7, 8)],
        [(1, 3), (5, 7), (2, 4), (6, 8)],
        [(1, 5), (3, 2), (7, 6), (4, 8)],
    )
    # 5 beat 7, but 3 has met neither. Their opponents' wins: 3 had 1 3 1, 5 had 1 2 3, 7 had 0 2 1.
    assert rows(event)[1:4] == [(5, 2, 2, 1, 0, 5, 6), (3, 3, 2, 1, 0, 4, 5), (7, 4, 2, 1, 0, 3, 3)]


def test_full_buchholz_decides_when_the_cut_one_is_level():
    event = swiss(8, [(1, 2), (3, 4), (5, 6), (7, 8)], [(1, 7), (3, 5), (4, 2), (6, 8)])
    assert rows(event)[:2] == [(3, 1, 2, 0, 0, 1, 2), (1, 2, 2, 0, 0, 1, 1)]


def test_an_unplayed_round_counts_as_an_opponent_with_ones_own_wins():
    event = swiss(5, [(1, 2, Kind.FORFEIT), (3, 4), (5,)], [(1, 3), (5, 2), (4,)])
    buchholz = {row[0]: row[-1] for row in rows(event)}
    assert buchholz == {1: 2 + 1, 2: 0 + 2, 3: 1 + 2, 4: 1 + 1, 5: 2 + 0}


def test_a_tie_that_nothing_breaks_is_shared():
    event = swiss(4, [(1, 2), (3, 4)], [(2, 3), (1, 4)], [(3, 1), (2, 4)])
    assert formats.champions(event) == (1, 2, 3)
    assert [row[1] for row in rows(event)] == [1, 1, 1, 4]


def test_a_leader_who_withdraws_keeps_their_wins_but_not_first_place():
    event = played_out(without(swiss(4, [(4, 1), (2, 3)], [(4, 2), (1, 3)]), 4), max)
    assert [row[:3] for row in rows(event)] == [(2, 1, 2), (4, 2, 2), (1, 3, 1), (3, 4, 1)]


def test_it_ends_early_when_only_rematches_are_left():
    event = swiss(
        8,
        [(1, 4), (2, 5), (3, 6), (7, 8)],
        [(1, 5), (2, 6), (3, 7), (4, 8)],
        [(1, 6), (2, 7), (3, 4), (5, 8)],
    )
    assert not formats.is_over(event)
    assert formats.is_over(without(event, 2, 3, 7, 8))


def test_the_bye_goes_to_the_lowest_placed_who_has_had_none():
    event = swiss(7, [(1, 2), (3, 4), (5, 6), (7,)], [(1, 3), (5, 7), (2, 4), (6,)])
    assert sides(formats.next_pairings(event)[-1]) == [4]


def test_lots_come_from_the_secret():
    draws = [formats.next_pairings(swiss(16, secret=secret)) for secret in (b"a", b"a", b"b")]
    assert draws[0] == draws[1] != draws[2]


@pytest.mark.parametrize(("size", "asked", "played"), [(16, 3, 3), (6, 2, 2), (4, 9, 3)])
def test_the_organiser_may_set_the_rounds(size, asked, played):
    done = played_out(swiss(size, rounds=asked))
    assert done.pairings[-1].slot.round == played
    assert formats.expected_rounds(Format.SWISS, size, asked) == played


def test_late_entries_close_when_half_the_rounds_are_done():
    first, second = [(1, 2), (3, 4), (5, 6), (7, 8)], [(1, 3), (5, 7), (2, 4), (6, 8)]
    assert late_entry_round(paired(swiss(8))) == 2
    assert late_entry_round(paired(swiss(8, first))) == 3
    assert late_entry_round(swiss(8, first, second)) is None
    assert late_entry_round(paired(swiss(8, rounds=1))) is None


def test_a_late_entrant_has_lost_the_missed_rounds_and_adds_none():
    event = with_late_entrant(paired(swiss(8)))
    assert 9 not in [side for each in open_matches(event) for side in sides(each)]
    done = played_out(event)
    assert done.pairings[-1].slot.round == 4
    assert {wins + losses for _, _, wins, losses, *_ in rows(done)} == {4}


def test_a_late_entrant_takes_the_empty_seat_of_a_round_robin():
    done = played_out(with_late_entrant(paired(replace(swiss(5), secret=b"a"))))
    assert [each.slot.round for each in done.pairings if each.second is None] == [1]
    assert len(done.pairings) == 15
