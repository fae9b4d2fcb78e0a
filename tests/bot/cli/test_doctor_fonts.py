import pytest

from bot.cli.hosting import doctor
from bot.presenter.wording import Wording


@pytest.mark.parametrize(
    ("missing", "advised"), [("", []), ("김", ["cjk"]), ("🎲", ["color-emoji"])]
)
def test_a_missing_system_font_is_named_and_is_no_failure(monkeypatch, missing, advised):
    monkeypatch.setattr(doctor, "has_glyph", lambda character: character != missing)
    finding = doctor._check_fonts(Wording())
    assert [each for each in ("cjk", "color-emoji") if f"fonts-noto-{each}" in finding] == advised
