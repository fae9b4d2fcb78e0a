"""Latecomers and returns: each ruling, and what holds whatever happens."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.tournaments import brackets, formats, history, lives
from bot.tournaments.admission import Circumstances, admit, applied
from bot.tournaments.competition import CONSOLATION, MAIN, Format, Kind, Slot

from .events import RandomEvent, beat, field, open_matches, paired, played_out, rows, sides, without
from .test_formats import BRACKETS, BY_ROUNDS, check_standings, met


def let_in(event, entrant, **facts):
    admission = admit(event, entrant, Circumstances(**facts))
    return admission and paired(applied(event, admission))


def opponents(event, entrant):
    own = [sides(each) for each in open_matches(event) if entrant in sides(each)]
    return {side for pair in own for side in pair} - {entrant}


def test_a_latecomer_takes_a_bye_whose_next_match_is_not_open_and_then_the_lowest_seeds():
    event = paired(field(Format.KNOCKOUT, 5))
    assert opponents(event, 2) == {3}
    for late, opponent in ((6, 1), (7, 3), (8, 2)):
        event = let_in(event, late)
        assert opponents(event, late) == {opponent}
    assert let_in(event, 9) is None


def test_a_latecomer_takes_a_no_shows_place_who_is_then_last():
    event = let_in(beat(paired(field(Format.KNOCKOUT, 4)), 1, 4, Kind.FORFEIT), 5)
    assert opponents(event, 5) == {1}
    assert let_in(event, 4) is None
    assert rows(played_out(event))[-1][:2] == (4, 5)


def test_once_the_next_match_has_had_play_only_the_consolation_is_open():
    begun = [Slot(MAIN, 2, 1)]
    knockout, consolation = (beat(paired(field(each, 7)), 4, 5) for each in BRACKETS)
    assert let_in(knockout, 8, begun=begun) is None
    event = let_in(consolation, 8, begun=begun)
    (match,) = (each for each in open_matches(event) if 8 in sides(each))
    assert match.slot.stage == CONSOLATION and set(sides(match)) == {5, 8}


@pytest.mark.parametrize("format", Format)
def test_a_leaver_and_a_no_show_get_their_matches_back(format):
    event = paired(field(format, 8))
    slots = [each.slot for each in event.pairings]
    absent = beat(event, min(opponents(event, 8)), 8, Kind.FORFEIT)
    for out in (paired(without(event, 8)), absent):
        assert set(let_in(out, 8, by_withdrawal=slots).pairings) == set(event.pairings)
    assert let_in(event, 8) is None


def test_a_beaten_leaver_comes_back_only_to_the_consolation():
    knockout, consolation = (
        beat(without(beat(paired(field(each, 4)), 1, 4), 4), 2, 3) for each in BRACKETS
    )
    assert let_in(knockout, 4) is None
    assert opponents(let_in(consolation, 4), 4) == {3}


def test_a_swiss_latecomer_plays_whoever_has_the_bye():
    event = paired(field(Format.SWISS, 9))
    (resting,) = history.byes(event.pairings)
    event = let_in(event, 10)
    assert opponents(event, 10) == {resting}
    event = let_in(event, 11)
    assert not opponents(event, 11)
    assert {wins + losses for _, _, wins, losses, *_ in rows(played_out(event))} == {5}


def test_each_missed_round_costs_a_life():
    event = paired(field(Format.LIVES, 8))
    assert lives.lives_left(let_in(event, 9))[9] == 1
    for match in open_matches(event):
        event = beat(event, *sides(match))
    assert let_in(event, 9) is None
    assert lives.lives_left(let_in(replace(event, lives=3), 9))[9] == 1


def test_a_league_takes_latecomers_at_the_bottom_up_to_nine_for_half_the_season():
    event = field(Format.LEAGUE, 12)
    entrants = tuple(replace(each, division=1 + (each.id > 4)) for each in event.entrants)
    event = paired(replace(event, entrants=entrants))
    assert let_in(event, 13, half_season_gone=True) is None
    event = let_in(event, 13)
    assert opponents(event, 13) == set(range(5, 13))
    assert let_in(event, 14) is None


def test_a_league_forfeit_from_before_the_withdrawal_stays():
    event = beat(paired(field(Format.LEAGUE, 4)), 1, 4, Kind.FORFEIT)
    slots = [each.slot for each in open_matches(event)]
    assert opponents(let_in(without(event, 4), 4, by_withdrawal=slots), 4) == {2, 3}


@pytest.mark.parametrize("size", [3, 5])
def test_in_a_round_robin_everyone_has_the_bye_once(size):
    done = played_out(field(Format.SWISS, size))
    assert history.byes(done.pairings) == Counter(range(1, size + 1))


@pytest.mark.parametrize("format", BY_ROUNDS)
def test_an_event_ended_early_has_its_leaders_as_champions(format):
    event = paired(field(format, 4))
    for _ in range(2):
        last = event
        for match in open_matches(event):
            event = beat(event, *sorted(sides(match)))
    kept = tuple(each for each in event.pairings if each.slot.round <= history.latest_round(last))
    event = replace(event, pairings=kept, ended_early=True)
    leaders = tuple(entrant for entrant, place, *_ in rows(event) if place == 1)
    assert formats.is_over(event) and formats.champions(event) == leaders and 1 in leaders
    assert let_in(event, 5) is None


class BusyEvent(RandomEvent):
    """Adds latecomers and returns in every format to the leavers, corrections and replays."""

    admitted = 0

    def _enter_late(self):
        for _ in range(self.random.randint(1, 3)):
            before = self.now = paired(self.now)
            ids = [each.id for each in before.entrants]
            someone = self.random.choice([max(ids) + 1, *self.random.sample(ids, 2)])
            begun = [each.slot for each in open_matches(before) if self.random.random() < 0.3]
            facts = Circumstances(begun, [each.slot for each in before.pairings])
            if len(ids) < 24 and (admission := admit(before, someone, facts)):
                self.now = applied(before, admission)
                self.admitted += 1
                with_play = {
                    each
                    for each in before.pairings
                    if each.slot in begun or (each.result and not history.is_unplayed(each))
                }
                assert with_play <= set(self.now.pairings)
                assert someone not in history.withdrawn(self.now)
                if before.format in BRACKETS and someone not in ids:
                    assert someone in brackets.furthest(paired(self.now))


@pytest.mark.parametrize("format", Format)
def test_any_comings_and_goings_leave_a_whole_event(format):
    admitted = 0
    for size in range(4, 14):
        for seed in range(12):
            event = BusyEvent(format, size, seed, trouble=0.25 + seed % 2 / 4)
            for before, new in event.steps():
                after = replace(before, pairings=before.pairings + new)
                assert len({each.slot for each in after.pairings}) == len(after.pairings)
                seats = Counter((p.slot[:2], side) for p in after.pairings for side in sides(p))
                playing = Counter(side for each in open_matches(after) for side in sides(each))
                assert format in BRACKETS or set(seats.values()) <= {1}
                assert format is Format.LEAGUE or set(playing.values()) <= {1}
                assert history.withdrawn(after).isdisjoint(playing)
                assert all(each.first != each.second for each in after.pairings)
            done, admitted = event.now, admitted + event.admitted
            assert formats.is_over(done)
            check_standings(done)
            first = {row.entrant for row in formats.standings(done) if row.place == 1}
            assert set(formats.champions(done)) <= first
            if format in (Format.SWISS, Format.LEAGUE):
                assert set(met(done.pairings).values()) <= {1}
    assert admitted > 30
