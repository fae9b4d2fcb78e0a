"""Names that are cut short to fit a phone."""

import pytest

from bot.app.core.parties import Player, told_apart
from bot.presenter.matches.heights import with_short_name


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Alexander Richardson", ["alex_92", "richie"]), ("Al", ["Al (alex_92)", "Al (richie)"])],
)
def test_namesakes_can_be_told_apart_by_their_short_names(name, shown):
    sides = told_apart(
        Player(id=number, user_id=number, name=name, username=username)
        for number, username in enumerate(["alex_92", "richie"], 1)
    )
    assert [with_short_name(side).label for side in sides] == shown
