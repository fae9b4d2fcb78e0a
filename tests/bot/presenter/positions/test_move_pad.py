from statistics import mean

import pytest

from benchmarks.taps import GAME_TARGET, TURN_TARGETS, forward_taps, self_play, whole_games
from bot.app.matches.table import BoardRef
from bot.presenter.cards import Menu, Tone
from bot.presenter.matches.controls import move_pad
from bot.presenter.wording import Wording
from bot.rules import Position, Roll, legal_plays
from bot.rules.drafts import ANY_DIE, SWAP, UNDO, Draft
from bot.rules.plays import Play
from bot.rules.position import START
from tests import cases
from tests.games import MOST_STEPS, board
from tests.marks import needs_engine

MOST_KEYS = Position.from_id("/xcAAMAqDaIsAQ"), Roll(1, 1)


def rows(draft, quick=False):
    return move_pad(BoardRef(1, 1), quick).rows(Wording(), draft)


def labels(draft):
    return [[b.label for b in getattr(row, "options", row)] for row in rows(draft)]


def tapped(roll, *keys, start=START):
    return Draft.tapped(start, roll, [k if k in (SWAP, UNDO) else (k, ANY_DIE) for k in keys])


def check_reachable(position, roll):
    """Every legal play is reached by the keys that are fixed at the roll, and no other is."""
    reached, drafts, seen = set(), [Draft(position, roll)], set()
    keys = [SWAP, *((point, ANY_DIE) for point in drafts[0].keys)]
    used = set()
    while drafts:
        draft = drafts.pop()
        steps = draft.steps_by_key()
        used |= steps.keys()
        if not steps:
            reached.add(draft.position)
        for after in [*map(draft.then, steps.values()), draft.after(SWAP)]:
            if (state := (after.position, after.dice_left)) not in seen:
                seen.add(state)
                drafts.append(after)
    assert reached == {play.result for play in legal_plays(position, roll)}
    assert used == {point for point, _ in keys[1:]}


@pytest.mark.parametrize(
    "folder", [cases.HERE, pytest.param(cases.SHARED, marks=cases.needs_shared)]
)
def test_every_legal_play_is_reachable(folder):
    for case in cases.load("legal-plays.jsonl", folder):
        if case["plays"]:
            check_reachable(Position.from_id(case["position"]), Roll(*case["dice"]))
    check_reachable(MOST_STEPS, Roll(2, 1))


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("roll", [Roll(6, 5), Roll(2, 1), Roll(5, 5), Roll(4, 4)])
def test_the_real_buttons_reach_exactly_the_legal_results(roll, quick):
    reached, seen, drafts = set(), set(), [Draft(START, roll)]
    while drafts:
        for _, after in forward_taps(drafts.pop(), quick, Wording()):
            if isinstance(after, Play):
                reached.add(after.result)
            elif (state := (after.position, after.dice_left)) not in seen:
                seen.add(state)
                drafts.append(after)
    assert reached == {play.result for play in legal_plays(START, roll)}


def test_no_label_or_place_changes_during_a_turn():
    expected = [["24", "20", "18", "13", "9"], ["8", "7", "6"], ["Swap", "Undo", "Done"]]
    for keys in ([], [13], [13, 7], [SWAP, 24, UNDO]):
        assert labels(tapped(Roll(6, 4), *keys))[-1] == expected[-1]
        assert labels(tapped(Roll(6, 4), *keys)) == labels(tapped(Roll(6, 4)))
    assert labels(tapped(Roll(6, 4))) == expected


@pytest.mark.parametrize(
    ("roll", "keys", "moves"),
    [
        (Roll(4, 6), [13, 13], [(13, 6), (13, 4)]),
        (Roll(6, 4), [SWAP, 13], [(13, 4)]),
        (Roll(6, 4), [6], [(6, 4)]),
        (Roll(6, 4), [7, 13, UNDO, 24], [(24, 6)]),
        (Roll(5, 5), [13, 13, 8, 8, 8], [(13, 5), (13, 5), (8, 5), (8, 5)]),
    ],
)
def test_a_key_plays_the_left_die_or_else_the_other(roll, keys, moves):
    assert list(tapped(roll, *keys).moves) == moves


def test_a_key_is_blue_red_or_grey_and_always_enabled():
    position = board({13: 2, 8: 2}, {18: 1, 6: 14})
    keys = {key.label: key for key in rows(Draft(position, Roll(6, 2)))[0]}
    assert [keys[each].tone for each in ("13", "8", "7")] == [Tone.RISK, Tone.MAIN, Tone.PLAIN]
    assert all(key.enabled for key in keys.values())


def test_past_fifteen_keys_the_rest_share_a_menu():
    *keys, menu, controls = rows(Draft(*MOST_KEYS))
    assert ([len(row) for row in keys], len(menu.options)) == ([5, 5, 5], 5)
    assert isinstance(menu, Menu) and controls[-1].label == "Done"


def test_two_menus_of_plays_are_named_by_as_much_of_their_range_as_fits():
    *menus, _ = rows(Draft(Position.from_id("4HPwATDCc+QFIA"), Roll(6, 6)), quick=True)
    assert [each.prompt for each in menus] == ["24/18 14/8 13/7(2) …", "13/7 8/2(3) … 11/5 8/2(3)"]


@pytest.mark.parametrize("quick", [False, True])
def test_taps_a_turn(quick):
    count = self_play(6, quick)
    assert 1 < count.taps / count.chosen <= TURN_TARGETS[quick]


@needs_engine
def test_taps_a_game():
    assert 15 < mean(whole_games(30)) <= GAME_TARGET
