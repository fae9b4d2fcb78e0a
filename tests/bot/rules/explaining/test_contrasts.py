"""Every fact is checked against the steps of the plays, and shots against every legal reply."""

import random
from itertools import product

import pytest

from bot.rules import Roll, legal_plays, parse_play
from bot.rules.explaining.contrasts import Fact, Trait, drawbacks, merits
from bot.rules.explaining.shots import shots_at
from bot.rules.position import BAR, OFF, START
from tests.games import board, random_match


def replies_that_hit(position):
    """For each of the 36 rolls that can hit, the points that it can."""
    found = []
    for dice in product(range(1, 7), repeat=2):
        plays = legal_plays(position.swapped(), Roll(*dice))
        found.append({BAR - step.end for play in plays for step in play.steps if step.hit})
    return [points for points in found if points]


@pytest.mark.parametrize(
    ("distance", "rolls"), [(1, 11), (2, 12), (4, 15), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)]
)
def test_the_textbook_odds_of_hitting_a_blot(distance, rolls):
    assert shots_at(board({1 + distance: 1}, {24: 1})).rolls == rolls


def test_shots_agree_with_trying_every_reply():
    positions = [match.position for seed in (1, 2) for match, _ in random_match(seed)]
    assert any(position.opponent[BAR] > 1 for position in positions)
    for position in positions[::2]:
        hits = replies_that_hit(position)
        shots = shots_at(position)
        assert (shots.rolls, set(shots.blots)) == (len(hits), set().union(*hits)), position.id


def is_true(fact, before, play, other):
    mine, theirs, was = play.result.mover, other.result.mover, before.mover
    n, points = fact.n, fact.points
    hit, other_hit = ({step.end for step in each.steps if step.hit} for each in (play, other))

    def crossing(line, each=play):
        return sum(step.start > line >= step.end for step in each.steps)

    def wasted(each):
        return sum(min(step.start, 6) - step.end for step in each.steps if step.end < 6)

    match fact.trait:
        case Trait.WINS:
            return mine[OFF] == 15 > theirs[OFF]
        case Trait.HITS:
            return set(points) == hit and n == len(hit) and hit - other_hit
        case Trait.MAKES | Trait.ANCHORS:
            anchor = fact.trait is Trait.ANCHORS
            return all(mine[p] > 1 >= max(was[p], theirs[p]) and (p > 18) == anchor for p in points)
        case Trait.PRIMES:
            return n > 3 and any(min(mine[p : p + n]) > 1 for p in range(1, 26 - n))
        case Trait.ESCAPES:
            return n == crossing(18) > crossing(18, other)
        case Trait.BEARS_OFF:
            return n == crossing(0) > crossing(0, other)
        case Trait.BRINGS_HOME:
            return n == crossing(6) > crossing(6, other)
        case Trait.SAFE | Trait.SAFER:
            fewer = fact.rolls == shots_at(play.result).rolls < shots_at(other.result).rolls
            return fewer and (fact.rolls == 0) == (fact.trait is Trait.SAFE)
        case Trait.EXPOSES:
            more = fact.rolls == shots_at(play.result).rolls > shots_at(other.result).rolls
            return more and n == len(points) > 0 and all(mine[p] == 1 for p in points)
        case Trait.MISSES_HIT:
            return other_hit and not hit
        case Trait.GIVES_UP:
            return all(mine[p] < 2 <= min(was[p], theirs[p]) for p in points)
        case Trait.BURIES:
            return n == crossing(2) > crossing(2, other)
        case Trait.STACKS:
            return n == mine[points[0]] > max(5, theirs[points[0]])
        case Trait.STAYS_BACK:
            return n == sum(mine[19:]) and crossing(18) < crossing(18, other)
        case Trait.DAWDLES:
            return n == sum(mine[7:]) > 0 and wasted(play) > 0 and not before.has_contact
        case Trait.BEARS_OFF_FEWER:
            return n == crossing(0, other) - crossing(0) > 0


def choices():
    rng = random.Random(1)
    for seed in range(6):
        for match, _ in random_match(seed):
            if match.roll and not match.over:
                yield match.position, *rng.sample(legal_plays(match.position, match.roll), 2)
    for position, roll in (
        (board({6: 1, 1: 1}, {1: 2}), Roll(6, 1)),
        (board({13: 2, 8: 3, 7: 2, 6: 3}, {24: 2}), Roll(3, 1)),
    ):
        for pair in product(legal_plays(position, roll), repeat=2):
            yield position, *pair


def test_every_fact_is_true_and_every_kind_occurs():
    seen = set()
    for before, play, other in choices():
        results = before, play.result, other.result
        for fact in merits(*results) + drawbacks(*results):
            assert is_true(fact, before, play, other), (before.id, str(play), str(other), fact)
            seen.add(fact.trait)
    assert seen == set(Trait)


def test_a_play_on_its_own():
    after = parse_play(START, Roll(3, 1), "8/5 6/5").result
    assert merits(START, after, START) == [Fact(Trait.MAKES, 1, (5,))]
    assert merits(START, after, after) == drawbacks(START, after, after) == []


def test_a_hit_does_not_build_a_wall_that_already_stood():
    before = board({BAR: 1, 20: 2, 4: 2, 3: 2, 2: 3, 1: 5}, {13: 2, 9: 1, 6: 5})
    hit, quiet = (parse_play(before, Roll(4, 1), t).result for t in ("bar/24 20/16*", "bar/20"))
    assert [fact.trait for fact in merits(before, hit, quiet)] == [Trait.HITS, Trait.ESCAPES]
