import pytest

from bot.rules.rating import rating_change


@pytest.mark.parametrize(
    ("rating", "experience", "rival", "length", "won", "change"),
    [
        (1500, 400, 1750, 5, True, 5.8636),
        (1750, 900, 1500, 5, False, -5.8636),
        (1750, 400, 1500, 5, True, 3.0807),
        (1500, 0, 1500, 1, True, 10),
        (1500, 0, 1500, 5, False, -22.3607),
        (1500, 200, 1500, 1, True, 6),
    ],
)
def test_fibs_formula(rating, experience, rival, length, won, change):
    assert rating_change(rating, experience, rival, length, won) == pytest.approx(change, abs=1e-4)
