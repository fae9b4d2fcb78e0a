import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the full disk needs prlimit")


@pytest.fixture
def storm(tmp_path):
    from tests.faults.storm import Storm

    return lambda **options: Storm(tmp_path, seed=1, **options)


async def test_a_short_storm_loses_nothing(storm):
    storm = storm()
    assert await storm.run(kills=9) == []
    assert len(storm.struck) == 13
    assert storm.moves > 60
    assert len(storm.fake.shown) > 60


@pytest.mark.parametrize(
    ("sabotage", "finding"),
    [
        ("no_reposting", "no current board"),
        ("log_apart_from_state", "disagrees with its log"),
        ("no_steady_clock", "lost on time"),
    ],
)
async def test_it_fails_when_a_safeguard_is_taken_out(storm, sabotage, finding):
    problems = await storm(sabotage=sabotage, patience=5).run(kills=7)
    assert any(finding in problem for problem in problems), problems
