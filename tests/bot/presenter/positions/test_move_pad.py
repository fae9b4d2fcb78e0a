from statistics import mean

import pytest

from benchmarks.taps import GAME_TARGET, forward_taps, self_play, whole_games
from bot.rules import Position, Roll, legal_plays
from bot.rules.drafts import Draft
from tests import cases
from tests.games import MOST_STEPS
from tests.marks import needs_engine

POSITIONS = [(MOST_STEPS, Roll(2, 1))] + [
    (Position.from_id(position), Roll(*dice))
    for position, dice in sorted(
        {
            (case["position"], tuple(case["dice"]))
            for name in ("legal-plays.jsonl", "typed-plays.jsonl")
            for case in cases.load(name)
            if 0 < len(case.get("plays", "?")) < 120
        }
    )
]


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(("position", "roll"), POSITIONS, ids=[p.id for p, _ in POSITIONS])
def test_tapping_reaches_exactly_the_legal_results(position, roll, quick):
    reached, seen, drafts = set(), set(), [Draft(position, roll)]
    while drafts:
        taps = forward_taps(drafts.pop(), quick)
        assert taps, "a dead end"
        for commits, draft in taps:
            if commits:
                reached.add(draft.play().result)
            elif (state := (draft.position, draft.dice_left)) not in seen:
                seen.add(state)
                drafts.append(draft)
    assert reached == {play.result for play in legal_plays(position, roll)}


@pytest.mark.parametrize(("quick", "target"), [(False, 3.4), (True, 2.0)])
def test_taps_a_turn(quick, target):
    count = self_play(6, quick)
    assert 1 < count.taps / count.chosen <= target


@needs_engine
def test_taps_a_game():
    assert 15 < mean(whole_games(30)) <= GAME_TARGET
