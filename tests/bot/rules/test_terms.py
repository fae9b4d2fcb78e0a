"""Sessions, Nackgammon and set positions, as the referee rules on them."""

import random
from dataclasses import replace

import pytest

from bot.app.core import codec
from bot.rules import Roll, actions, events, referee
from bot.rules.dice import seeded_dice
from bot.rules.errors import Refusal, RuleCause
from bot.rules.events import Ending, GameWon
from bot.rules.match import CUBE_LIMIT, Cube, Level, Match, Phase, Seat, Session, Variant
from bot.rules.position import START, pips
from bot.rules.terms import TermsCause, check_together
from tests.games import board, random_action, random_match, scripted, secret_for

WHITE, BLACK = Seat
STANDARD = Match(has_cube=True, session=Session.STANDARD, jacoby=True, beavers=True)
PLAIN = Match(has_cube=True, session=Session.PLAIN)
UNDER_WAY = {"game": 1, "turns_played": 9}
GAMMONISH = {"position": board({1: 1}, {12: 15}), **UNDER_WAY}
TIME_OUT = actions.Forfeit(Ending.TIMED_OUT)


def after(match, *moves):
    for seat, action in moves:
        match, _ = referee.apply(match, seat, action, scripted())
    return match


def refusal(match, seat, action):
    with pytest.raises(Refusal) as caught:
        referee.check(match, seat, action)
    return caught.value.cause


@pytest.mark.parametrize(
    "end",
    [(WHITE, actions.RollDice()), (BLACK, actions.Resign(Level.GAMMON)), (BLACK, TIME_OUT)],
)
@pytest.mark.parametrize(
    ("terms", "cube", "points"),
    [(STANDARD, Cube(), 1), (STANDARD, Cube(2, WHITE), 4), (PLAIN, Cube(), 2)],
)
def test_under_jacoby_a_gammon_needs_a_turned_cube(terms, cube, points, end):
    assert after(replace(terms, cube=cube, **GAMMONISH), end).score == (points, 0)


def test_a_beaver_keeps_the_cube_and_leaves_the_doubler_no_answer():
    match = after(STANDARD, (WHITE, actions.Double()), (BLACK, actions.Beaver()))
    assert (match.cube, match.phase, match.actor) == (Cube(4, BLACK), Phase.MOVE, WHITE)
    for answer in (actions.AnswerDouble(False), actions.Beaver()):
        assert refusal(match, WHITE, answer) is RuleCause.NO_DOUBLE


def test_a_beaver_needs_a_standard_session_and_room_on_the_cube():
    doubled = replace(STANDARD, phase=Phase.DOUBLED, cube=Cube(16, WHITE))
    assert after(doubled, (BLACK, actions.Beaver())).cube.value == CUBE_LIMIT
    assert refusal(doubled, WHITE, actions.Beaver()) is RuleCause.DOUBLE_PENDING
    too_high = replace(doubled, cube=Cube(32, WHITE))
    assert refusal(too_high, BLACK, actions.Beaver()) is RuleCause.BEAVER_OVER_LIMIT
    plain = replace(PLAIN, phase=Phase.DOUBLED)
    assert refusal(plain, BLACK, actions.Beaver()) is RuleCause.NO_BEAVERS


def test_the_next_game_needs_both_players():
    playing = replace(PLAIN, **GAMMONISH)
    assert refusal(playing, WHITE, actions.EndSession()) is RuleCause.GAME_UNFINISHED
    waiting = after(playing, (WHITE, actions.RollDice()), (WHITE, actions.NextGame()))
    assert (waiting.phase, waiting.actor) == (Phase.BETWEEN, BLACK)
    assert refusal(waiting, WHITE, actions.NextGame()) is RuleCause.READY_FOR_NEXT_GAME
    assert refusal(waiting, BLACK, actions.RollDice()) is RuleCause.SESSION_BETWEEN_GAMES
    begun = after(waiting, (BLACK, actions.NextGame()))
    assert (begun.game, begun.score, begun.position) == (2, (2, 0), START)


@pytest.mark.parametrize("action", [actions.EndSession(), TIME_OUT])
@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize(("score", "winner"), [((3, 1), WHITE), ((1, 3), BLACK), ((2, 2), None)])
def test_ending_between_games_costs_nothing_and_the_leader_wins(score, winner, seat, action):
    ended = after(replace(PLAIN, phase=Phase.BETWEEN, score=score, game=1), (seat, action))
    assert (ended.over, ended.cancelled, ended.winner, ended.score) == (True, False, winner, score)


def test_running_out_of_time_loses_the_game_but_not_a_lead():
    ended = after(replace(PLAIN, score=(9, 0), cube=Cube(2, BLACK), **UNDER_WAY), (WHITE, TIME_OUT))
    assert (ended.over, ended.score, ended.winner) == (True, (9, 6), WHITE)


def test_a_position_keeps_its_double_and_its_crawford_game():
    start = Match(5, True, (1, 2), phase=Phase.DOUBLED, cube=Cube(2, WHITE), from_position=True)
    assert referee.begin(start, scripted())[0] == replace(start, game=1)
    start = Match(5, True, (4, 2), crawford=True, phase=Phase.MOVE, roll=Roll(5, 5))
    match, _ = referee.begin(replace(start, from_position=True), scripted())
    assert (match.crawford, match.roll, match.rolls_drawn) == (True, Roll(5, 5), 0)


@pytest.mark.parametrize(
    ("one", "other", "cause"),
    [
        ({"session": Session.PLAIN}, {"length": 3}, TermsCause.SESSION_WITH_LENGTH),
        ({"session": Session.PLAIN}, {"cube": False}, TermsCause.SESSION_WITHOUT_CUBE),
        ({"session": Session.PLAIN}, {"rated": True}, TermsCause.SESSION_RATED),
        ({"start": Match()}, {"variant": Variant.NACKGAMMON}, TermsCause.VARIANT_WITH_POSITION),
        ({"start": Match()}, {"rated": True}, TermsCause.START_NOT_RATED),
        ({"start": Match()}, {"length": 3}, TermsCause.START_HAS_NO_LENGTH),
        ({"start": Match(5)}, {"length": 3}, TermsCause.START_OTHER_LENGTH),
        ({"start": Match(5)}, {"session": Session.PLAIN}, TermsCause.START_NOT_A_SESSION),
    ],
)
def test_terms_that_are_good_alone_and_cannot_go_together(one, other, cause):
    check_together(**one)
    check_together(**other)
    with pytest.raises(Refusal) as refused:
        check_together(**one, **other)
    assert refused.value.cause is cause


def test_nackgammon_starts_194_pips_from_home():
    assert [pips(side) for side in Variant.NACKGAMMON.start] == [194, 194]


def play_out(start, seed, games=4):
    """Returns the end and the log, having checked that the stored log replays to that end."""
    rng, dice = random.Random(seed), seeded_dice(secret_for(seed), "")
    match, log = referee.begin(start, dice)
    while not match.over:
        if match.phase is Phase.BETWEEN:
            action = actions.NextGame() if match.game < games else actions.EndSession()
        elif match.may_beaver and rng.random() < 0.5:
            action = actions.Beaver()
        else:
            action = TIME_OUT if rng.random() < 0.001 else random_action(match, rng, doubling=0.1)
        match, more = referee.apply(match, match.actor, action, dice)
        assert match.cube.value <= CUBE_LIMIT
        log += more
    assert events.replay(start, codec.read_events([codec.write_events(log)])) == match
    assert codec.read_match(codec.write(match)) == match
    wins = [each for each in log if isinstance(each, GameWon)]
    won = [sum(each.points for each in wins if each.seat is seat) for seat in Seat]
    assert match.score == (start.score[0] + won[0], start.score[1] + won[1])
    return match, log


def starts_in(start, log):
    """Returns the position at each opening roll."""
    rolls = [at for at, event in enumerate(log) if isinstance(event, events.Opened)]
    return {events.replay(start, log[:at]).position for at in rolls}


@pytest.mark.parametrize("start", [STANDARD, PLAIN])
def test_random_sessions(start):
    kinds = set()
    for seed in range(10):
        match, log = play_out(start, seed)
        assert match.winner is match.leader or match.cancelled
        kinds |= set(map(type, log))
    assert (events.Beavered in kinds) == start.beavers


@pytest.mark.parametrize("seed", range(8))
def test_random_nackgammon_matches(seed):
    start = Match(5, True, variant=Variant.NACKGAMMON)
    assert starts_in(start, play_out(start, seed)[1]) == {Variant.NACKGAMMON.start}


@pytest.mark.parametrize("seed", range(16))
def test_random_games_from_positions(seed):
    reached = [match for match, _ in random_match(seed, seed % 2 * 5, True, resigning=0)]
    moment = random.Random(seed).choice(reached[:-1])
    start = replace(moment, game=0, turns_played=0, rolls_drawn=0, from_position=True)
    _, log = play_out(start, seed)
    assert log[1] == events.SetUp(start.position, start.cube, start.score, start.turn, start.roll)
    assert starts_in(start, log) <= {START}
