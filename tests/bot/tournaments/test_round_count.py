import pytest

from bot.tournaments.brackets import layout, round_count
from bot.tournaments.competition import CONSOLATION, MAIN, Competition, Entrant, Format


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("size", [4, 5, 8, 9, 33, 256])
def test_it_agrees_with_the_layout(format, size):
    entrants = tuple(Entrant(number, number) for number in range(1, size + 1))
    competition = Competition(format, entrants, (), b"secret")
    for stage in (MAIN, CONSOLATION):
        assert round_count(competition, stage) == len(layout(competition, stage))
