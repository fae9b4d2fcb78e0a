from dataclasses import replace

import pytest

from bot.groups.chouette.game import BOX, TEAM, Game, Stake
from bot.groups.chouette.moves import ChouetteCause, Follow, Happening, WithdrawDouble
from bot.rules import Position
from bot.rules.actions import Cancel, Move, Resign
from bot.rules.errors import RuleCause
from bot.rules.match import Level
from tests.bot.groups.chouette.table import (
    ACCEPT,
    DECLINE,
    DOUBLE,
    PASS,
    ROLL,
    TAKE,
    A,
    B,
    C,
    D,
    E,
    Table,
    side,
)

SINGLE, GAMMON, BACKGAMMON = Level


def test_four_games_in_a_row():
    games = []

    def next_game(own=(), turn=BOX):
        everyone = (A, B, C, D)
        games.append(Table(games[-1].game.next_order(everyone) if games else everyone, own, turn))
        return games[-1]

    next_game().bear_off(BOX, GAMMON)

    table = next_game(own=(B, D))
    for player, action in (A, DOUBLE), (C, PASS), (D, TAKE), (B, TAKE):
        table.act(player, action)
    table.bear_off(TEAM, SINGLE)

    table = next_game(own=(B,), turn=TEAM)
    table.act(D, DOUBLE)
    table.crew_have_looked()
    table.act(A, TAKE)
    table.bear_off(TEAM, GAMMON)

    table = next_game(own=(C, A), turn=TEAM)
    table.act(B, DOUBLE)
    table.crew_have_looked()
    table.act(D, PASS)
    table.play()
    for player, action in (D, DOUBLE), (C, TAKE), (A, TAKE):
        table.act(player, action)
    table.play()
    table.act(C, DOUBLE)
    table.crew_have_looked()
    table.act(D, TAKE)
    table.bear_off(BOX, SINGLE)

    orders = [each.game.players for each in games] + [table.game.next_order((A, B, C, D))]
    assert orders == [(A, B, C, D), (A, C, D, B), (A, D, B, C), (D, B, C, A), (B, C, A, D)]
    sheet = [[each.game.points[player] for player in (A, B, C, D)] for each in games]
    assert sheet == [[3, -1, -1, -1], [-3, 2, -1, 2], [-9, 1, 4, 4], [-2, 1, -4, 5]]
    assert [sum(column) for column in zip(*sheet, strict=True)] == [-11, 3, -2, 10]


def test_only_the_captain_moves_the_teams_checkers():
    table = Table(turn=TEAM)
    assert table.refusal(C, ROLL) is ChouetteCause.NOT_YOUR_DECISION
    assert table.refusal(B, Cancel()) is ChouetteCause.NOT_YOUR_DECISION
    table.act(B, ROLL)
    assert table.refusal(C, Move("13/10")) is ChouetteCause.NOT_YOUR_DECISION
    assert table.refusal(E, Move("13/10")) is ChouetteCause.NOT_IN_THIS_GAME
    table.act(B, Move("13/10"))
    assert table.awaited == [A]


def test_the_box_doubles_only_cubes_that_it_may_turn_and_none_beyond_64():
    table = Table((A, B, C, D, E))
    for cube in (B, 64, BOX), (C, 2, TEAM), (D, 32, BOX):
        table.set_cube(*cube)
    assert table.refusal(A, DOUBLE, [B, C]) is ChouetteCause.NO_CUBE_TO_TURN
    table.act(A, DOUBLE, [B, C, D])
    assert table.awaited == [D]
    table.act(D, TAKE)
    assert table.cubes == {B: (64, BOX), C: (2, TEAM), D: (64, TEAM), E: (1, None)}


def test_the_box_answers_each_double_separately():
    table = Table(turn=TEAM)
    table.act(B, DOUBLE)
    table.act(A, PASS, [C])
    table.act(A, TAKE, [D])
    assert table.unanswered == [B] and table.match.roll is None
    assert table.refusal(A, TAKE, [D]) is ChouetteCause.ANSWER_FIRST
    table.act(A, TAKE)
    assert table.cubes == {B: (2, BOX), D: (2, BOX)} and table.game.points[C] == 1
    assert table.match.roll and table.awaited == [B]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("winner", "sign"), [(BOX, -1), (TEAM, 1)])
def test_a_gammon_counts_only_where_the_cube_was_turned(winner, sign, level):
    table = Table((A, B, C))
    table.set_cube(C, 2, TEAM)
    table.bear_off(winner, level)
    assert (table.game.points[B], table.game.points[C]) == (sign, sign * 2 * level)


def test_there_are_no_beavers():
    table = Table(own=(C,))
    table.act(A, DOUBLE)
    assert table.refusal(B, DOUBLE) is table.refusal(C, DOUBLE) is ChouetteCause.ANSWER_FIRST
    table.act(C, TAKE)
    table.act(C, DOUBLE)
    table.act(B, TAKE)
    assert table.match.roll and table.match.turn is BOX and not table.unanswered


def test_followers_double_with_the_captain_where_their_cube_allows():
    table = Table(turn=TEAM)
    table.set_cube(C, 2, BOX)
    assert table.refusal(D, DOUBLE) is ChouetteCause.FOLLOWING
    table.act(B, DOUBLE)
    assert table.unanswered == [B, D]


def test_an_own_cube_double_waits_for_the_teams_next_roll():
    table = Table(own=(C,))
    table.act(C, DOUBLE)
    table.act(C, Follow(False))
    table.play()
    assert not table.unanswered
    table.act(B, ROLL)
    assert table.unanswered == [C] and table.match.roll is None


@pytest.mark.parametrize("second_thought", [WithdrawDouble(), Follow(True)])
def test_a_double_that_was_asked_for_can_be_taken_back(second_thought):
    table = Table(own=(C,))
    table.act(C, DOUBLE)
    table.act(C, second_thought)
    table.play()
    table.roll()
    assert table.match.roll and not table.unanswered


def test_play_stops_before_a_roll_only_if_a_cube_can_be_turned():
    table = Table((A, B, C))
    table.set_cube(B, 2, BOX)
    table.set_cube(C, 2, BOX)
    table.play()
    assert table.match.turn is TEAM and table.match.roll
    table.play()
    assert table.match.turn is BOX and table.match.roll is None


def test_the_roll_waits_until_own_cube_crew_have_looked():
    table = Table(own=(C,))
    table.play()
    step = table.game.step
    table.act(B, ROLL)
    assert (table.match.roll, table.awaited, table.game.step) == (None, [], step)
    assert table.refusal(B, ROLL) is ChouetteCause.CREW_LOOKING
    table.crew_have_looked()
    assert table.match.roll and table.awaited == [B]


@pytest.mark.parametrize(
    ("player", "action", "doubling"),
    [
        (B, WithdrawDouble(), []),
        (B, Follow(False), [B, D]),
        (C, Follow(True), [B, C, D]),
        (D, Follow(False), [B]),
    ],
)
def test_who_follows_a_double_is_settled_when_it_takes_effect(player, action, doubling):
    table = Table((A, B, C, D, E), own=(C, E), turn=TEAM)
    table.act(B, DOUBLE)
    table.act(player, action)
    table.crew_have_looked()
    assert table.unanswered == doubling


def test_a_captain_who_leaves_while_the_crew_look_decides_nothing_for_the_next():
    table = Table(own=(C,), turn=TEAM)
    table.act(B, DOUBLE)
    table.forfeit(B, Happening.LEFT)
    assert (table.awaited, table.match.roll, table.game.doubling) == ([C], None, [])


@pytest.mark.parametrize("answer", [TAKE, PASS])
def test_a_follower_doubled_with_the_captain_answers_alike(answer):
    table = Table(own=(D,))
    table.act(A, DOUBLE)
    assert table.awaited == [B, D]
    assert table.refusal(C, TAKE) is ChouetteCause.FOLLOWING
    table.act(B, answer)
    captain, follower, _ = table.game.stakes
    assert replace(follower, player=B) == captain and table.awaited == [D]


def test_a_follower_doubled_without_the_captain_answers_or_passes_in_time():
    table = Table()
    table.act(A, DOUBLE, [C, D])
    assert table.awaited == [C, D]
    step = table.game.step
    table.act(C, TAKE)
    assert table.game.step == step
    table.answers_lapse()
    assert table.cubes == {B: (1, None), C: (2, TEAM)} and table.game.points[D] == -1


def test_the_crews_time_to_answer_does_not_bind_the_captain_or_followers():
    table = Table(own=(D,))
    table.act(A, DOUBLE)
    table.answers_lapse()
    assert table.unanswered == [B, C]


def test_a_follower_who_takes_their_cube_back_gets_a_wait_of_their_own():
    table = Table()
    table.act(A, DOUBLE)
    step = table.game.step
    table.act(C, Follow(False))
    assert table.awaited == [B, C] and table.game.step > step


def test_the_next_in_line_replaces_a_captain_who_passes_until_no_stake_is_left():
    table = Table()
    table.act(A, DOUBLE, [B])
    table.act(B, PASS)
    table.play()
    assert table.awaited == [C] and table.refusal(B, ROLL) is ChouetteCause.NOT_IN_THIS_GAME
    table.act(C, DOUBLE)
    table.act(A, PASS)
    assert table.game.points == {A: -1, B: -1, C: 1, D: 1} and table.match.over
    assert table.refusal(A, ROLL) is RuleCause.MATCH_OVER


def test_the_boxs_resignation_goes_to_each_stake_and_those_who_decline_play_on():
    table = Table((A, B, C, D, E))
    for player in B, C, D:
        table.set_cube(player, 2, TEAM)
    table.act(A, Resign(SINGLE), [B])
    assert table.awaited == [B, C, D] and table.game.points[E] == 1
    assert table.refusal(B, TAKE) is RuleCause.NO_DOUBLE
    table.act(B, ACCEPT)
    table.act(C, DECLINE)
    table.answers_lapse()
    assert list(table.cubes) == [C, D] and table.game.points[B] == 2 and table.awaited == [A]
    assert table.refusal(A, Resign(SINGLE)) is RuleCause.RESIGN_HIGHER


def test_anyone_else_resigns_their_own_stake_alone():
    table = Table()
    table.set_cube(B, 2, BOX)
    table.act(B, Resign(GAMMON))
    assert table.unanswered == [B] and table.awaited == [A]
    table.act(A, ACCEPT)
    assert table.game.points == {A: 4, B: -4, C: 0, D: 0} and table.game.captain == C


def test_an_offer_of_the_most_that_can_matter_needs_no_answer():
    table = Table()
    table.set_cube(C, 2, BOX)
    table.set_cube(D, 2, BOX)
    table.act(B, Resign(GAMMON))
    table.act(C, Resign(BACKGAMMON))
    table.match = replace(table.match, position=Position(*[side({0: 1, 6: 14})] * 2))
    table.act(D, Resign(SINGLE))
    assert table.game.points == {A: 9, B: -1, C: -6, D: -2}


def test_a_captain_out_of_time_loses_their_own_stake_at_its_most():
    table = Table(turn=TEAM)
    table.set_cube(B, 2, TEAM)
    assert table.game.on_the_clock(table.match) is TEAM
    table.forfeit(B, Happening.OUT_OF_TIME)
    assert table.game.points == {A: 6, B: -6, C: 0, D: 0} and table.awaited == [C]


def test_a_box_out_of_time_loses_every_stake_at_its_most():
    table = Table()
    table.set_cube(C, 4, BOX)
    assert table.game.on_the_clock(table.match) is BOX
    table.forfeit(A, Happening.OUT_OF_TIME)
    assert table.game.points == {A: -14, B: 1, C: 12, D: 1} and table.match.winner is TEAM


@pytest.mark.parametrize(
    ("captains", "present", "order"),
    [
        (-1, (A, B, C, D), (A, C, D, B)),
        (1, (A, B, C, D), (B, C, D, A)),
        (0, (A, B, C, D), (A, B, C, D)),
        (-1, (A, B, C, D, E), (A, C, D, B, E)),
        (1, (A, C, D, E), (C, D, A, E)),
    ],
)
def test_the_first_captains_stake_decides_the_order_and_newcomers_go_last(captains, present, order):
    crew = (Stake(player, points=-8 * captains) for player in (C, D))
    assert Game(A, (Stake(B, points=captains), *crew)).next_order(present) == order
