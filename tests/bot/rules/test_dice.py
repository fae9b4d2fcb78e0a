from collections import Counter

from bot.rules import Roll
from bot.rules.dice import seeded_dice


def test_the_published_example():
    dice = seeded_dice(bytes(range(32)), "1234")
    assert [dice(k) for k in range(5)] == [
        Roll(2, 4),
        Roll(6, 6),
        Roll(3, 2),
        Roll(4, 4),
        Roll(1, 6),
    ]


def test_all_36_rolls_come_equally_often():
    dice = seeded_dice(bytes(32), "")
    counts = Counter(dice(k) for k in range(18_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert len(counts) == 36
    assert chi_squared < 66.6  # 35 degrees of freedom, p = 0.001
