from collections import Counter

from bot.tournaments import formats
from bot.tournaments.brackets import Source, Vacancy, layout
from bot.tournaments.competition import CONSOLATION, MAIN, Format, Kind, Result, Slot

from .events import beat, field, open_matches, paired, played_out, rows, sides, without

EMPTY, UNKNOWN = Vacancy.EMPTY, Vacancy.UNKNOWN


def drawn(competition, stage):
    return [[(at.first, at.second) for at in places] for places in layout(competition, stage)]


def test_top_seeds_have_the_byes_and_later_places_wait():
    event = field(Format.CONSOLATION, 6)
    for state in (event, paired(event)):
        assert drawn(state, MAIN) == [
            [(1, EMPTY), (4, 5), (2, EMPTY), (3, 6)],
            [(1, UNKNOWN), (2, UNKNOWN)],
            [(UNKNOWN, UNKNOWN)],
        ]
        assert drawn(state, CONSOLATION)[0] == [(EMPTY, UNKNOWN), (EMPTY, UNKNOWN)]
    assert not formats.can_replay(paired(event), Slot(MAIN, 1, 1))


def test_a_bye_stays_on_the_side_that_it_came_from():
    event = beat(paired(field(Format.CONSOLATION, 6)), 4, 5)
    place = layout(event, CONSOLATION)[0][0]
    assert (place.first, place.second, place.result) == (EMPTY, 5, Result(Kind.BYE, 5))
    assert place.feeds == (Source(Slot(MAIN, 1, 1), True), Source(Slot(MAIN, 1, 2), True))


def test_only_a_stage_with_a_bracket_has_a_layout():
    assert layout(field(Format.KNOCKOUT, 8), CONSOLATION) == ()
    assert layout(field(Format.SWISS, 8), MAIN) == ()


def test_the_top_two_meet_in_the_final_and_nobody_leaves_after_one_match():
    for size in range(4, 257, 21):
        done = played_out(field(Format.CONSOLATION, size))
        assert [sides(each) for each in done.pairings if each.is_final] == [[1, 2]]
        played = [each for each in done.pairings if each.second]
        assert len(played) == 2 * size - 4
        matches = Counter(side for each in played for side in sides(each))
        assert all(matches[entrant] >= 2 for entrant in range(1, size + 1))
        assert (formats.champions(done), formats.consolation_winner(done)) == ((1,), 3)


def test_a_match_opens_while_the_round_before_it_goes_on():
    event = beat(beat(paired(field(Format.KNOCKOUT, 8)), 1, 8), 5, 4)
    assert [sides(each) for each in open_matches(event)] == [[2, 7], [3, 6], [1, 5]]


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    event = beat(beat(paired(field(Format.KNOCKOUT, 4)), 1, 4, Kind.DOUBLE_FORFEIT), 3, 2)
    final = event.pairings[-1]
    assert (final.is_final, final.result) == (True, Result(Kind.BYE, 3))
    assert formats.champions(event) == (3,)


def test_a_winner_who_withdraws_gives_a_walkover():
    event = beat(without(beat(paired(field(Format.KNOCKOUT, 4)), 1, 4), 1), 2, 3)
    assert event.pairings[-1].result == Result(Kind.FORFEIT, 2)


def test_a_no_show_does_not_drop():
    event = beat(beat(paired(field(Format.CONSOLATION, 4)), 1, 4, Kind.FORFEIT), 2, 3)
    assert drawn(event, CONSOLATION) == [[(EMPTY, 3)]]


def test_losers_cross_to_the_other_half():
    done = played_out(field(Format.CONSOLATION, 32))
    earlier = [set(sides(each)) for each in done.pairings if each.slot.stage == MAIN]
    for places in drawn(done, CONSOLATION)[:4]:
        assert not any(set(pair) in earlier for pair in places)


def test_dependants_are_all_that_follow_in_both_brackets():
    done = played_out(field(Format.CONSOLATION, 8))
    assert formats.dependants(done, Slot(MAIN, 2, 1)) == (
        Slot(MAIN, 3, 1),
        Slot(CONSOLATION, 2, 2),
        Slot(CONSOLATION, 3, 1),
    )
    assert formats.dependants(done, Slot(MAIN, 3, 1)) == ()
    assert formats.dependants(paired(field(Format.CONSOLATION, 8)), Slot(MAIN, 1, 1)) == ()


def test_places_are_shared_by_those_who_went_out_together():
    knockout, consolation = (
        [row[:2] for row in rows(played_out(field(format, 8)))]
        for format in (Format.KNOCKOUT, Format.CONSOLATION)
    )
    assert knockout == list(enumerate([1, 2, 3, 3, 5, 5, 5, 5], 1))
    assert consolation == list(enumerate([1, 2, 3, 4, 5, 5, 7, 7], 1))
