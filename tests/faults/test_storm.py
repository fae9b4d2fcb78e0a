import pytest

from tests.faults.report import Report


@pytest.fixture
def storm(tmp_path):
    from tests.faults.storm import Pace, Storm

    return lambda pace, **options: Storm(tmp_path, 1, pace=Pace(**pace), **options)


async def test_a_short_storm_loses_nothing(storm):
    storm = storm({"longest_lull": 0.4, "least_actions": 70})
    assert await storm.run(kills=9) == []
    report = storm.report
    assert len(report.struck) == 15
    assert report.struck["restore"] == 1
    assert report.played["actions"] > 60
    assert report.boards > 60
    assert report.acknowledged
    assert all(report.played[name] for name in ("tournaments", "team games", "chouettes"))
    assert (Report() + report + report).struck["kill"] == 18


@pytest.mark.parametrize(
    ("sabotage", "finding"),
    [
        ("no_reposting", "no current board"),
        ("log_apart_from_state", "disagrees with its log"),
        ("no_steady_clock", "lost on time"),
    ],
)
async def test_it_fails_when_a_safeguard_is_taken_out(storm, sabotage, finding):
    pace = {"kills_between_calms": 1, "longest_lull": 0.1, "recovery_seconds": 1}
    storm = storm(pace, sabotage=sabotage, kinds=["two-player"], faults=["clock_forward"])
    problems = await storm.run(kills=10, looking_for=finding)
    assert any(finding in problem for problem in problems), problems


async def test_it_fails_when_a_puzzle_score_is_lost(storm):
    options = {"sabotage": "puzzle_scores_not_kept", "kinds": ["puzzle"], "faults": ["429"]}
    problems = await storm({"longest_lull": 0.1}, **options).run(kills=1)
    assert any("has 1 points" in problem for problem in problems), problems


async def test_it_fails_when_an_acknowledged_play_is_lost(storm):
    options = {"sabotage": "page_plays_not_stored", "kinds": ["page"], "faults": ["429"]}
    pace = {"kills_between_calms": 1, "progress_seconds": 2, "recovery_seconds": 1}
    problems = await storm(pace, **options).run(kills=10, looking_for="and is lost")
    assert any("was acknowledged and is lost" in problem for problem in problems), problems


async def test_it_fails_when_one_kind_of_play_stands_still(storm):
    pace = {"longest_lull": 0.1, "progress_seconds": 2}
    storm = storm(pace, sabotage="no_pairing", kinds=["tournament"], faults=["429"])
    assert "tournament: no progress in a calm" in await storm.run(1, looking_for="no progress")
