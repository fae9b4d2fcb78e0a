import pytest

from bot.presenter.cards import latest
from bot.presenter.wording.markup import escape, plain


@pytest.mark.parametrize(
    "name", ["@everyone", "<@1>", "**a**", "[x](https://a.b)", "discord.gg/x", "||a||", "# a", "`a"]
)
def test_a_name_loses_its_markup_and_keeps_its_look(name):
    assert not escape(name).startswith(name)
    assert plain(escape(name)) == name


def test_a_name_cannot_break_a_line_or_reverse_it():
    assert escape("a\nb\u202e\x1b") == "a b"


def test_a_long_history_keeps_its_end():
    assert latest(["one", "two", "three"], room=11) == "…\ntwo\nthree"
