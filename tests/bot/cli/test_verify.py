import json
import re

from tests.bot.cli.process import run
from tests.bot.records.mat.test_reader import SAMPLE


def test_the_json_summary(tmp_path):
    (tmp_path / "a.mat").write_text(SAMPLE)
    summary = json.loads(run("verify", "a.mat", "--json").stdout)
    assert (summary["length"], summary["games"], summary["score"]) == (7, 2, [4, 1])


def test_a_flaw_gives_its_line_and_a_failing_exit(tmp_path):
    (tmp_path / "a.mat").write_text(SAMPLE.replace("8/7", "13/12"))
    done = run("verify", "a.mat", "--json")
    assert (done.returncode, json.loads(done.stdout)["line"]) == (1, 6)
    assert re.match(r"Line 6: .*illegal play.*12 is blocked", done.stderr)
    assert "cannot be read" in run("verify", "missing.mat").stderr


def test_a_terminal_match_leaves_a_record_whose_dice_verify(tmp_path):
    played = run("play", "--length", "3", typed="/resign\n/accept\n" + "/resign backgammon\n")
    assert "The score, in a match to 3" in played.stdout
    assert "wins the match" in played.stdout
    done = run("verify", tmp_path / "match-1.mat")
    assert "3-point match, 2 games" in done.stdout
    assert "Every roll follows from the dice secret" in done.stdout
