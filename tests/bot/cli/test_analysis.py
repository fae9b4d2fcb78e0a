import json

from tests.bot.cli.process import run
from tests.bot.records.ids.test_ids import GNUBG, XGID
from tests.bot.records.mat.test_reader import SAMPLE
from tests.marks import needs_engine


def test_diagram_writes_the_picture_and_prints_both_ids(tmp_path):
    for pasted in (XGID.removeprefix("XGID="), GNUBG):
        done = run("diagram", pasted, "-o", "out.png")
        assert done.stdout.split()[-2:] == [GNUBG, XGID]
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    done = run("diagram", XGID.replace("E-C", "F-C"), "-o", "bad.png")
    assert (done.returncode, "more than 15" in done.stderr) == (1, True)


@needs_engine
def test_review_as_json(tmp_path):
    (tmp_path / "a.mat").write_text(SAMPLE)
    done = run("review", "a.mat", "--json")
    players = json.loads(done.stdout)["players"]
    assert [player["name"] for player in players] == ["Ann", "Ben"]
    assert all(player["pr"] > 10 and isinstance(player["luck"], float) for player in players)
    assert all(0 < abs(player["match_luck"]) < abs(player["luck"]) for player in players)
    assert "100%" in done.stderr
    assert json.loads(done.stdout)["remarks"] == []
    for player in players:
        assert sum(area["decisions"] for area in player["areas"].values()) == player["decisions"]


@needs_engine
def test_the_bare_command_plays_the_computer_and_play_stays_a_game_for_two():
    assert "Computer (beginner)" in run(typed="/hint\n").stdout
    assert "Computer" not in run("play").stdout
    done = run("play", "--computer", "expert", typed="/hint\n/resign backgammon\n")
    assert "The best plays" in done.stdout
    assert "Computer (expert) wins 3 points" in done.stdout
