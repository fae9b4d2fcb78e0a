from dataclasses import replace

import pytest

from bot.rules import Roll, legal_plays, parse_play, referee
from bot.rules.actions import (
    AnswerDouble,
    AnswerResignation,
    Double,
    Forfeit,
    Move,
    Resign,
    RollDice,
)
from bot.rules.errors import Refusal, RuleCause
from bot.rules.events import Ending, GameWon, Opened, Played, replay
from bot.rules.match import Cube, Level, Match, Phase, Seat
from tests.games import board, random_match, scripted

ANA, BEN = Seat
MIDGAME = Match(has_cube=True, game=1, turns_played=6)


def after(match, *turns, dice=None):
    for seat, action in turns:
        match, _ = referee.apply(match, seat, action, dice or scripted())
    return match


def refused(match, seat, action):
    with pytest.raises(Refusal) as refusal:
        referee.apply(match, seat, action, scripted())
    return refusal.value.cause


def test_the_opening_roll_is_thrown_again_on_a_tie_and_the_higher_plays_both():
    match, events = referee.begin(Match(0, True), scripted(33, 25))
    assert events[1:] == [Opened(Roll(3, 3)), Opened(Roll(2, 5))]
    assert (match.turn, match.phase, match.roll.dice) == (BEN, Phase.MOVE, (5, 2))
    assert refused(match, BEN, Double()) is RuleCause.ALREADY_ROLLED
    assert refused(match, ANA, Move("13/8 13/11")) is RuleCause.NOT_YOUR_TURN


@pytest.mark.parametrize(("has_cube", "phase"), [(False, Phase.MOVE), (True, Phase.ROLL)])
def test_the_bot_rolls_only_when_there_is_no_cube_decision(has_cube, phase):
    match, _ = referee.begin(Match(0, has_cube), scripted(61))
    assert after(match, (ANA, Move("13/7 8/7"))).phase is phase


def test_a_lost_turn_is_played_by_the_bot():
    position = board({13: 3, **dict.fromkeys(range(1, 7), 2)}, {25: 1, 6: 14})
    match = Match(position=position, phase=Phase.MOVE, roll=Roll(2, 1))
    match, events = referee.apply(match, ANA, Move("13/10"), scripted(66, 43))
    assert Played(BEN, Roll(6, 6), (), forced=True, left_on_bar=1) in events
    assert (match.turn, match.roll) == (ANA, Roll(4, 3))


@pytest.mark.parametrize(
    ("loser", "level"),
    [
        ({19: 1, 6: 13}, Level.SINGLE),
        ({18: 1, 6: 14}, Level.GAMMON),
        ({19: 1, 6: 14}, Level.BACKGAMMON),
        ({25: 1, 6: 14}, Level.BACKGAMMON),
    ],
)
def test_the_result_is_the_level_times_the_cube(loser, level):
    match = replace(MIDGAME, position=board({1: 1}, loser), cube=Cube(4, ANA))
    match, events = referee.apply(match, ANA, RollDice(), scripted())
    assert GameWon(ANA, level, 4 * level, Ending.BORNE_OFF) in events
    assert (match.winner, match.score) == (ANA, (4 * level, 0))


def test_a_take_gives_the_cube_to_the_taker_who_alone_may_redouble():
    match = after(MIDGAME, (ANA, Double()))
    assert refused(match, ANA, AnswerDouble(True)) is RuleCause.DOUBLE_PENDING
    assert refused(match, BEN, Resign(Level.SINGLE)) is RuleCause.ANSWER_DOUBLE
    match = after(match, (BEN, AnswerDouble(True)))
    assert (match.cube, match.phase) == (Cube(2, BEN), Phase.MOVE)
    assert refused(match, ANA, Double()) is RuleCause.CUBE_NOT_YOURS
    match = after(match, (ANA, Move("13/10")), (BEN, Double()), (ANA, AnswerDouble(False)))
    assert (match.winner, match.score) == (BEN, (0, 2))


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"has_cube": False}, RuleCause.NO_CUBE),
        ({"cube": Cube(64, ANA)}, RuleCause.CUBE_AT_LIMIT),
        ({"length": 5, "score": (0, 4), "crawford": True}, RuleCause.CRAWFORD),
        ({"length": 5, "score": (3, 0), "cube": Cube(2, ANA)}, RuleCause.CUBE_DEAD),
        ({"length": 1}, RuleCause.CUBE_DEAD),
    ],
)
def test_when_there_is_no_double(changes, fault):
    assert refused(replace(MIDGAME, **changes), ANA, Double()) is fault


def test_there_is_one_crawford_game():
    match, crawford = replace(MIDGAME, length=3), []
    for loser in (BEN, BEN, ANA, ANA):
        match = after(match, (loser, Resign(Level.SINGLE)))
        if match.resignation:
            match = after(match, (loser.other, AnswerResignation(True)))
        crawford.append(match.crawford)
    assert (match.score, crawford) == ((2, 2), [False, True, False, False])


def test_only_a_higher_resignation_follows_a_declined_one_in_the_same_turn():
    match = after(MIDGAME, (ANA, Resign(Level.SINGLE)))
    assert refused(match, ANA, RollDice()) is RuleCause.RESIGNATION_PENDING
    match = after(match, (BEN, AnswerResignation(False)))
    assert refused(match, ANA, Resign(Level.SINGLE)) is RuleCause.RESIGN_HIGHER
    accepted = after(match, (ANA, Resign(Level.GAMMON)), (BEN, AnswerResignation(True)))
    assert accepted.score == (0, 2)
    next_turn = after(match, (ANA, RollDice()), (ANA, Move("13/10")), (ANA, Resign(Level.SINGLE)))
    assert next_turn.resignation.level is Level.SINGLE


@pytest.mark.parametrize(
    ("changes", "offer", "points"),
    [
        ({}, Level.BACKGAMMON, 3),
        ({"position": board({6: 14}, {6: 15})}, Level.SINGLE, 1),
        ({"position": board({6: 14}, {6: 15})}, Level.BACKGAMMON, 1),
        ({"position": board({12: 15}, {6: 15})}, Level.GAMMON, 2),
        ({"length": 5, "score": (0, 3)}, Level.GAMMON, 2),
    ],
)
def test_resigning_the_most_that_can_matter_needs_no_answer(changes, offer, points):
    match = replace(MIDGAME, **changes)
    ended = after(match, (ANA, Resign(offer)))
    assert (ended.winner, ended.score[BEN] - match.score[BEN]) == (BEN, points)


@pytest.mark.parametrize(
    ("changes", "winner", "score"),
    [
        ({"length": 7, "score": (5, 1)}, BEN, (5, 7)),
        ({"cube": Cube(2, ANA)}, BEN, (0, 6)),
        ({"turns_played": 1}, None, (0, 0)),
    ],
)
def test_running_out_of_time(changes, winner, score):
    match = after(replace(MIDGAME, **changes), (ANA, Forfeit(Ending.TIMED_OUT)))
    assert (match.over, match.winner, match.score) == (True, winner, score)


@pytest.mark.parametrize("seed", range(24))
def test_whole_random_games(seed):
    length, has_cube, log = (0, 0, 3)[seed % 3], seed % 3 > 0, []
    for match, events in random_match(seed, length, has_cube):
        log += events
        position = match.position.checked()
        for checkers in (position.mover, position.opponent):
            assert sum(checkers) == 15
            assert min(checkers) >= 0
        if match.phase is Phase.MOVE and length == 0:
            plays = legal_plays(position, match.roll)
            assert len(plays) > 1
            for play in plays:
                assert parse_play(position, match.roll, str(play)).result == play.result
    assert match.score[match.winner] >= max(1, length)
    assert replay(Match(length, has_cube), log) == match
