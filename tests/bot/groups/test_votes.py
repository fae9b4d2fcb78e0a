import pytest

from bot.groups.votes import Ballot, Vote, VotePace


def vote(*choices, present=5, newcomers=()):
    ballots = tuple(Ballot(voter, choice) for voter, choice in enumerate(choices))
    return Vote(ballots, frozenset(range(present)), frozenset(newcomers))


def test_a_tie_goes_to_the_choice_cast_first():
    assert vote("b", "a", "a", "b").leader == "b"
    assert vote("b", "a", "a").leader == "a"


@pytest.mark.parametrize(
    ("choices", "pace", "closes_at"),
    [
        ("", "live", None),
        ("ab", "live", 160),
        ("aaa", "live", 115),
        ("abcde", "live", 100),
        ("ab", "slow", 86500),
        ("aaa", "slow", 3710),
    ],
)
def test_when_a_vote_closes(choices, pace, closes_at):
    current = vote(*choices)
    assert (
        current.closes_at(VotePace(pace), 100, 110 if current.has_majority else None) == closes_at
    )


def test_resigning_takes_more_than_half_of_those_with_a_say():
    resign = "resign_single"
    assert vote(resign, resign, present=4).leader is None
    assert vote(resign, resign, "a", present=4).leader == "a"
    assert vote(resign, resign, "a", "a", "a", newcomers=[3, 4]).leader == resign
    assert vote("a", resign, resign, present=3, newcomers=[1, 2]).leader == "a"
