from dataclasses import replace

import pytest

from bot.app.core.parties import Player
from bot.groups.chouette.game import BOX, TEAM, Game, Stake
from bot.presenter.cards import ALT_LIMIT, Card
from bot.presenter.groups.chouettes.stakes import with_stakes
from bot.presenter.positions import text_boards
from bot.presenter.positions.illustration import illustrated
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from tests.render.scenes import BUSIEST, OPENING

PARTIES = {n: Player(id=n, user_id=n, name=f"{n}_{'W' * 30}", username=f"u{n}") for n in range(8)}


@pytest.mark.parametrize("language", ["en", "es", "gl"])
def test_the_alt_text_holds_the_position_and_every_stake_of_eight_long_names(language):
    wording = Wording(language)
    game = Game(0, tuple(Stake(n, follows=False, value=64, owner=TEAM) for n in range(1, 8)))
    scene = with_stakes(wording, game, PARTIES, replace(BUSIEST, cube=None))
    alt = illustrated(wording, Card(""), scene, PARTIES[0]).alt
    assert len(alt) <= ALT_LIMIT
    assert alt.count("64") == 7 and all(f"{n}_WWW" in alt for n in range(1, 8))
    needed = [*text_boards.describe(wording, scene)[:2], *text_boards.state(wording, scene)]
    assert all(plain(sentence) in alt for sentence in needed)


def test_the_box_comes_first_and_each_cube_says_where_it_is():
    stakes = (
        Stake(1, points=-1),
        Stake(2),
        Stake(3, value=2, owner=BOX),
        Stake(4, follows=False, value=2, owner=TEAM),
        Stake(5, doubled_by=BOX),
        Stake(6, doubled_by=TEAM),
    )
    scene = with_stakes(Wording(), Game(0, stakes), PARTIES, OPENING)
    assert [(stake.role, stake.holder, stake.points) for stake in scene.stakes] == [
        ("box", "", ""),
        ("out", "", "−1"),
        ("captain", "centred", ""),
        ("follows", "the box's", ""),
        ("own cube", "theirs", ""),
        ("follows", "is doubled", ""),
        ("follows", "doubles", ""),
    ]
