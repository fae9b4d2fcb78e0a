from dataclasses import replace

import pytest

from bot.presenter.learning.exercises import EXERCISES, learner_scene
from bot.presenter.positions.text_boards import grid
from bot.presenter.wording import Wording


@pytest.mark.parametrize("home_left", [False, True])
def test_the_narrow_grid_fits_a_phone_and_loses_nothing(home_left):
    for exercise in EXERCISES.values():
        scene = replace(learner_scene(Wording("en"), exercise.match, ()), home_left=home_left)
        narrow, wide = grid(scene, narrow=True), grid(scene)
        assert max(map(len, narrow)) <= 29
        assert [row.split() for row in narrow[2:-2]] == [row.split() for row in wide[1:-1]]
        numbers = " ".join(narrow[:2] + narrow[-2:]).replace("|", " ").split()
        assert sorted(map(int, numbers)) == list(range(1, 25))
