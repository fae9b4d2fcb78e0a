import pytest

import bot.discord_ui.commands  # noqa: F401 - importing it registers the handlers
from bot.app.matches.table import BoardRef
from bot.discord_ui.interactions.taps import HANDLERS
from bot.presenter.matches import taps
from bot.presenter.taps import Done, Key, Tap
from bot.rules.errors import Refusal

# Between them, these have each type of field.
IDS = [
    *("accept:7", "take:4:11", "play:2:11:z5s1", "play:1:2:", "resign:3:8:2", "cancel:3:8"),
    *("cancel", "set:theme:contrast", "leaderboard:2:rating::1", "forget:everywhere"),
]


@pytest.mark.parametrize("custom_id", IDS)
def test_an_id_is_written_as_it_was_read(custom_id):
    assert str(Tap.read(custom_id)) == custom_id


def test_a_tap_has_typed_fields():
    assert Tap.read("play:2:11:z5s1") == taps.Commit(BoardRef(2, 11), ((25, 5), (18, 1)))


@pytest.mark.parametrize("custom_id", ["", "dance:1", "roll:1", "roll:a:b", "step:1:1:n", "games"])
def test_an_id_that_is_not_ours_is_refused(custom_id):
    with pytest.raises(Refusal, match="unknown_control"):
        Tap.read(custom_id)


def test_every_kind_of_tap_has_a_handler():
    # The pads take these two, and hand on the tap that each holds.
    assert {*HANDLERS, Key, Done} == set(Tap.KINDS.values())
