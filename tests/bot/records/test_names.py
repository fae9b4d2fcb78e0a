import pytest

from bot.app.core.callers import Person
from bot.app.core.parties import Party
from bot.presenter.wording.markup import escape
from bot.records.mat.writer import write_mat
from bot.rules.match import Match
from render.drawing.names import drawable_name

BLANK = ["\u3164", "\u2800\u2800", "\u200b \u200d", "\u115f\u1160", "\uffa0", "\ufe0f", "\u034f"]
BLANK += ["\U000e0041", "\u00ad", "\u17b5", "\u202e", "\U0001d159", "\u0301\u0301", "\u180e"]


@pytest.mark.parametrize("blank", BLANK, ids=ascii)
def test_an_invisible_name_gives_way_to_something_readable(blank):
    assert Person(1, blank, "alice").name == "alice"
    assert Person(9_870_042, blank, blank).name == "ID 0042"
    assert Party(name=blank).name == escape(blank) == "?"
    assert drawable_name((blank, "alice")) == "alice"
    record = write_mat(Match(), [], [f":{blank}", f"{blank * 20}Bo"], b"x", "", {}).decode()
    assert '[Player 1 "Player 1"]' in record
    assert '[Player 2 "Bo"]' in record


@pytest.mark.parametrize(
    "name", ["李", "👩\u200d🚀", "❤\ufe0f", ".", "\u200bAl", "⠁", "\U0001fae8"]
)
def test_a_name_with_anything_to_see_is_kept(name):
    assert Person(1, name, "alice").name == Party(name=name).name == name


def test_someone_forgotten_stays_nameless():
    assert Party().name == escape("") == ""
