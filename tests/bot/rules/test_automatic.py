from dataclasses import replace
from random import Random

import pytest

from bot.app.core import codec
from bot.engine.grading import turns_of
from bot.rules import Roll, legal_plays, racing, referee
from bot.rules.actions import (
    BY_HAND,
    AnswerDouble,
    Automatic,
    Double,
    Forfeit,
    Move,
    Resign,
    RollDice,
)
from bot.rules.dice import seeded_dice
from bot.rules.events import Ending, Played, Rolled, evolve
from bot.rules.match import Level, Match, Phase, Seat
from tests.games import board, random_action, scripted, secret_for

ANA, BEN = Seat
ROLL, FINISH, BOTH = Automatic(roll=True), Automatic(finish=True), Automatic(True, True)
MIDGAME = Match(has_cube=True, game=1, turns_played=6)
RACE = replace(MIDGAME, position=board({9: 3, 6: 6, 5: 6}, {9: 3, 6: 6, 5: 6}))


@pytest.mark.parametrize(
    ("checkers", "roll", "play"),
    [
        ({6: 5, 5: 5, 2: 1}, (5, 2), "5/off 2/off"),
        ({12: 1, 8: 1, 6: 13}, (6, 2), "12/6 8/6"),
        ({6: 4, 5: 4, 3: 1}, (6, 2), "6/off 6/4"),
    ],
)
def test_the_racing_rule(checkers, roll, play):
    chosen = racing.choose(legal_plays(board(checkers, {1: 5}), Roll(*roll)))
    assert sorted(str(chosen).split()) == sorted(play.split())


def test_auto_roll_skips_only_its_own_players_cube_decision():
    match, events = referee.carry_on(MIDGAME, scripted(61), (ROLL, Automatic()))
    assert events == [Rolled(ANA, Roll(6, 1))]
    match, _ = referee.apply(match, ANA, Move("13/7 8/7"), scripted(), (ROLL, Automatic()))
    assert (match.turn, match.phase) == (BEN, Phase.ROLL)


def test_finish_alone_stops_wherever_the_player_may_double():
    assert referee.carry_on(RACE, scripted(), (FINISH, FINISH)) == (RACE, [])
    match, events = referee.apply(RACE, ANA, RollDice(), scripted(), (FINISH, FINISH))
    assert events[-1].automatic and not events[-1].forced
    assert (match.turn, match.phase) == (BEN, Phase.ROLL)


def test_both_switches_on_both_sides_finish_the_game_and_no_more():
    match, _ = referee.carry_on(replace(RACE, length=5), scripted(), (BOTH, BOTH))
    assert (match.game, match.turns_played, sum(match.score)) == (2, 0, 1)


@pytest.mark.parametrize("question", [Double(), Resign(Level.SINGLE)])
def test_a_question_always_waits_for_its_answer(question):
    match, events = referee.apply(RACE, ANA, question, scripted(), (BOTH, BOTH))
    assert (len(events), match.actor) == (1, BEN)
    assert referee.carry_on(match, scripted(), (BOTH, BOTH)) == (match, [])


def test_finish_goes_on_after_a_take_until_the_taker_may_redouble():
    match, _ = referee.apply(RACE, ANA, Double(), scripted(), (FINISH, FINISH))
    match, events = referee.apply(match, BEN, AnswerDouble(True), scripted(), (FINISH, FINISH))
    assert events[-1].automatic
    assert (match.turn, match.phase) == (BEN, Phase.ROLL)


@pytest.mark.parametrize("seed", range(4))
def test_automatic_plays_are_made_without_contact_stored_and_never_graded(seed):
    random, dice = Random(seed), seeded_dice(secret_for(seed), "")
    match, log = referee.begin(Match(5, True), dice)
    while not match.over:
        action = random_action(match, random, doubling=0, resigning=0)
        match, events = referee.apply(match, match.actor, action, dice, (BOTH, BY_HAND[BEN]))
        log += events
    match, plays = Match(5, True), [event for event in log if isinstance(event, Played)]
    for event in log:
        if isinstance(event, Played) and not event.forced:
            assert event.automatic == (event.seat is ANA and not match.position.has_contact)
        match = evolve(match, event)
    assert any(play.automatic for play in plays)
    assert codec.read_events([codec.write_events(log)]) == log
    graded = [turn.steps for turn in turns_of(Match(5, True), log)]
    assert graded == [None if play.automatic else play.steps for play in plays]


def test_conceding_loses_the_whole_match():
    match, _ = referee.apply(replace(MIDGAME, length=7), ANA, Forfeit(Ending.CONCEDED), scripted())
    assert (match.winner, match.score) == (BEN, (0, 7))
