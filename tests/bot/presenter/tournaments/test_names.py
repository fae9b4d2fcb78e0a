import pytest

from bot.presenter.tournaments.names import round_name
from bot.presenter.wording import Wording
from bot.tournaments.competition import CONSOLATION, MAIN, Format, Slot, division_stage
from tests.bot.presenter.tournaments.sheets import sheet_of


@pytest.mark.parametrize(
    ("format", "stage", "number", "name"),
    [
        (Format.KNOCKOUT, MAIN, 1, "Round 1"),
        (Format.KNOCKOUT, MAIN, 2, "Quarter-final"),
        (Format.KNOCKOUT, MAIN, 3, "Semi-final"),
        (Format.CONSOLATION, MAIN, 4, "Final"),
        (Format.CONSOLATION, CONSOLATION, 4, "Consolation round 4"),
        (Format.CONSOLATION, CONSOLATION, 5, "Consolation final"),
        (Format.SWISS, MAIN, 4, "Round 4"),
        (Format.LEAGUE, division_stage(2), 1, "Division 2"),
    ],
)
def test_names(format, stage, number, name):
    competition = sheet_of(format, 12, lambda _: None).competition
    assert round_name(Wording(), competition, Slot(stage, number, 1)) == name
