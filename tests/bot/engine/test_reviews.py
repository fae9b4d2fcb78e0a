from bot.engine.grading import Choice
from bot.engine.reviews import BLUNDERS_MARKED, Area, Tally, summarise
from bot.rules.match import Seat
from tests.grades import RACE, graded


def test_every_error_is_kept_and_smaller_losses_apart():
    review = summarise([graded(n % 2, n / 1000) for n in range(50)], None)
    assert [each.loss for each in review.errors] == [n / 1000 for n in range(49, 19, -1)]
    assert [each.loss for each in review.inaccuracies] == [n / 1000 for n in range(19, 0, -1)]


def test_each_decision_counts_in_one_area_of_whoever_made_it():
    grades = [
        graded(0, 0.01, turn=7),
        graded(0, 0.02, turn=8),
        graded(0, 0.08, position=RACE),
        graded(0, 0.5, Choice.TAKE, position=RACE),
        graded(1, 0, Choice.DOUBLE),
    ]
    first, second = summarise(grades, None).players
    assert first.areas == {
        Area.OPENING: Tally(0.01, 1, 0, 0),
        Area.MIDDLE_GAME: Tally(0.02, 1, 1, 0),
        Area.RACE: Tally(0.08, 1, 1, 1),
        Area.CUBE: Tally(0.5, 1, 1, 1),
    }
    assert [first.errors_and_blunders(cube) for cube in (False, True)] == [(2, 1), (1, 1)]
    assert (first.checker_decisions, second.decisions, second.loss) == (3, 1, 0)


def test_a_long_records_worst_blunders_are_placed_in_their_games():
    grades = [graded(n % 2, 0.1, game=n // 50 + 1) for n in range(4999)]
    grades[2525] = graded(1, 0.9, game=51)
    review = summarise(grades, None)
    at, seat = review.blunders[0]
    game = review.games[sum(start <= at for start in review.game_starts)]
    assert (game, seat, len(review.blunders)) == (51, Seat.OPPONENT, BLUNDERS_MARKED)
    assert len(review.errors) == 4999


def test_a_match_with_no_turns():
    review = summarise([], Seat.CHALLENGER)
    assert (review.errors, review.games, review.outdated) == ((), (), False)
