from dataclasses import replace

from bot.tournaments.competition import Entrant, Format, Kind
from bot.tournaments.series import Score, ranking, scores
from tests.bot.tournaments.events import beat, field, paired, played_out


def points(competition):
    return {entrant: score.points for entrant, score in scores(competition).items()}


def test_a_knockout_of_eight_scores_8_7_5_and_1():
    scored = scores(played_out(field(Format.KNOCKOUT, 8)))
    assert [scored[each].points for each in range(1, 9)] == [8, 7, 5, 5, 1, 1, 1, 1]
    assert [each for each in scored if scored[each].is_title] == [1]


def test_a_no_show_scores_nothing_but_is_placed_below_the_others():
    event = played_out(beat(paired(field(Format.KNOCKOUT, 4)), 1, 4, Kind.FORFEIT))
    assert points(event) == {1: 4, 2: 3, 3: 1}


def test_a_leagues_places_run_through_its_divisions():
    entrants = tuple(Entrant(n, n, division=1 + (n > 4)) for n in range(1, 9))
    league = played_out(replace(field(Format.LEAGUE, 8), entrants=entrants))
    assert points(league) == {n: 9 - n for n in range(1, 9)}
    assert not scores(league)[5].is_title


def test_ties_go_to_more_titles_and_then_fewer_events():
    first = {1: Score(2, False), 2: Score(4, False), 3: Score(2, True), 4: Score(4, False)}
    rows = ranking([first, {1: Score(2, False), 3: Score(2, False)}])
    assert [(row.player, row.place) for row in rows] == [(3, 1), (2, 2), (4, 2), (1, 4)]
    assert (rows[0].by_event, rows[1].by_event) == ((2, 2), (4, None))
