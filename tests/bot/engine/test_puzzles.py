import json
from dataclasses import replace
from random import Random

import pytest

from bot.app.core import codec
from bot.engine import puzzles, sage
from bot.engine.grading import Choice
from bot.engine.puzzles import Option, Puzzle
from bot.engine.verdicts import Chances, Depth
from bot.presenter.learning.exercises import DOUBLED
from bot.rules import Position, Roll, legal_plays, parse_play
from bot.rules.match import Match, Phase
from bot.rules.position import START, side
from tests.marks import needs_engine


def opening(*dice):
    return Match(has_cube=True, phase=Phase.MOVE, roll=Roll(*dice))


def test_the_best_scores_two_and_a_near_one_one():
    plays = legal_plays(START, Roll(3, 1))[:4]
    options = [
        Option(Choice.PLAY, play.steps, loss, Chances(0.5, 0, 0), Depth.THREE_PLY)
        for play, loss in zip(plays, [0, 0.06, 0.08, 0.081], strict=True)
    ]
    puzzle = Puzzle(opening(3, 1), tuple(options))
    assert [puzzle.score(play) for play in plays] == [2, 1, 1, 0]


@needs_engine
def test_a_clear_play_is_confirmed_with_every_legal_answer():
    puzzle = puzzles.confirm(opening(3, 1))
    assert puzzle.score(parse_play(START, Roll(3, 1), "6/5 8/5")) == 2
    assert sorted(map(puzzle.place, legal_plays(START, Roll(3, 1)))) == list(range(16))
    assert [each.depth for each in puzzle.options[:2]] == [Depth.THREE_PLY] * 2


@needs_engine
@pytest.mark.parametrize(
    "match",
    [
        opening(2, 1),
        Match(),
        Match(phase=Phase.OVER),
        Match(has_cube=True, position=Position(side({6: 15}), side({1: 1}))),
        replace(opening(6, 5), position=Position(side({1: 2}), side({1: 2}))),
        replace(opening(6, 6), position=Position(side({25: 1}), side({6: 2}))),
    ],
    ids=["close", "no cube", "over", "obvious", "forced", "no play"],
)
def test_what_has_no_clear_and_testing_answer_is_no_puzzle(match):
    assert puzzles.confirm(match) is None


@needs_engine
def test_the_deeper_evaluation_must_agree(monkeypatch):
    search = sage.search_play

    def contrary(match, play, depth):
        found = search(match, play, Depth.TWO_PLY)
        flip = -1 if depth is Depth.THREE_PLY else 1
        return replace(found, equity=flip * found.equity, depth=depth)

    monkeypatch.setattr(sage, "search_play", contrary)
    assert puzzles.confirm(opening(3, 1)) is None


@needs_engine
def test_a_double_is_ranked_for_whoever_answers_it():
    take, drop = puzzles.rank(DOUBLED).options
    assert (take.choice, drop.choice) == (Choice.TAKE, Choice.PASS)
    # The doubler misses with 11 rolls in 36, and then loses.
    assert take.chances.win == pytest.approx(11 / 36, abs=0.001)
    assert drop.loss == pytest.approx(1 - 2 * (25 - 11) / 36, abs=0.001)


@needs_engine
def test_a_poor_answer_is_judged_as_deeply_as_the_best():
    poor = parse_play(START, Roll(3, 1), "6/2")
    puzzle = puzzles.rank(opening(3, 1), poor)
    assert puzzle.options[puzzle.place(poor)].depth is Depth.THREE_PLY


@needs_engine
@pytest.mark.parametrize("cube", [False, True])
def test_a_found_puzzle_is_of_the_kind_asked_for_and_can_be_stored(cube):
    puzzle = next(filter(None, (puzzles.find(seed, cube) for seed in range(10))))
    assert puzzle.is_cube is cube
    assert 0.06 <= puzzle.lead <= 0.30
    assert codec.from_row(json.loads(json.dumps(codec.to_row(puzzle))), Puzzle) == puzzle


@needs_engine
def test_its_games_have_peoples_mistakes_and_scores_and_offer_no_opening(monkeypatch):
    decide, plays = puzzles.decide, []

    def watched(match, *rest):
        action = decide(match, *rest)
        if match.roll:
            plays.append(action.play == str(sage.rank_plays(match, match.roll, False)[0].play))
        return action

    monkeypatch.setattr(puzzles, "decide", watched)
    met = [match for seed in range(4) for match in puzzles._own_game(Random(seed))]
    assert 0.2 < sum(plays) / len(plays) < 0.9
    assert any(match.score[0] != match.score[1] for match in met)
    assert min(match.turns_played for match in met) >= 10
