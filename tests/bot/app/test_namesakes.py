import pytest

from bot.app.core.parties import Party, Player, told_apart
from bot.app.matches.archive import name_in_record


def players(*names):
    return [Player(id=n, user_id=n, name=name, username=f"u{n}") for n, name in enumerate(names, 1)]


@pytest.mark.parametrize("other", ["Alex", "ALEX", "𝓐𝓵𝓮𝔁", "Alex ❤️", "A\u200blex"])
def test_names_that_read_alike_gain_their_usernames(other):
    labels = [party.label for party in told_apart(players("Alex", "Bo", other))]
    assert labels == ["Alex (u1)", "Bo", f"{other} (u3)"]


@pytest.mark.parametrize("names", [("Alex", "Alex 2"), ("🎲", "🦉"), ("कि", "की"), ("Ana", "Aña")])
def test_different_names_are_left_alone(names):
    assert tuple(party.label for party in told_apart(players(*names))) == names


def test_nobody_is_their_own_namesake_and_the_forgotten_have_none():
    listed = [*players("Alex") * 2, Party(id=8), Party(id=9)]
    assert [party.label for party in told_apart(listed)] == ["Alex", "Alex", "", ""]


def test_namesakes_stay_apart_where_a_name_is_cut_short():
    pair = told_apart(players("W" * 32, "W" * 32))
    assert [party.shortened(10).label for party in pair] == ["u1", "u2"]
    assert list(map(name_in_record, pair)) == ["u1", "u2"]
