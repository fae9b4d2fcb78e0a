import pytest

from bot.presenter.study.review_words import MOST_SHOWN, remark_lines
from bot.presenter.wording import Wording
from bot.records.record import Remark, RemarkKind

ILLEGAL = Remark(RemarkKind.ILLEGAL_PLAY, 2, 17, 3, "6-3: 8/2* 6/2")


@pytest.mark.parametrize("language", ["en", "es", "gl"])
@pytest.mark.parametrize("kind", RemarkKind)
def test_a_remark_says_where_it_is(language, kind):
    [line] = remark_lines(Wording(language), [Remark(kind, 12, 345, 67)])
    assert all(number in line for number in ("12", "345", "67"))


def test_a_format_with_no_lines_names_none():
    assert "line" not in remark_lines(Wording(), [Remark(RemarkKind.BEAVER, 1, 0, 4)])[0]


def test_many_beavers_do_not_hide_an_illegal_play():
    lines = remark_lines(Wording(), [Remark(RemarkKind.BEAVER, 1, 5, 2)] * 20 + [ILLEGAL])
    assert len(lines) == MOST_SHOWN + 1
    assert "`6-3: 8/2* 6/2`" in lines[0] and lines[-1].startswith("16 more")
