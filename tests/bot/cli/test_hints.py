import json

import pytest

from bot.cli import hints
from bot.presenter.wording import Wording
from tests.bot.cli.process import run
from tests.bot.records.ids.test_ids import BOARD, OGID
from tests.marks import needs_engine

pytestmark = needs_engine

REDOUBLE = "XGID=-BA----------------a----a-:1:1:1:00:0:0:0:0:10"
PASS = "---AA--------------a----a-:1:1:1:D:0:0:0:0:10"
# A closed board against three checkers on the bar, which wins a gammon nearly always.
CRUSHING = "XGID=cBBBBBBC-----------ddd----:0:0:1:00:0:0:{}:0:10"


def answers(capsys, *ids, deep=False):
    assert hints.hint(ids, Wording(on_discord=False), True, deep)
    out, err = capsys.readouterr()
    return [json.loads(line) for line in out.splitlines()], err


def test_one_line_for_each_id_in_order_even_past_a_bad_one():
    done = run("hint", REDOUBLE, "-b----E-C:0:0", PASS, "nonsense", OGID, "--json")
    redouble, cut_short, doubled, nonsense, roll = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (1, "")
    assert redouble == {
        "cube": {
            "no_double": pytest.approx(0.306, abs=0.002),
            "double_take": pytest.approx(0.611, abs=0.002),
            "double_pass": 1,
            "action": "double, take",
        }
    }
    assert (doubled["cube"]["action"], doubled["cube"]["double_pass"]) == ("double, pass", 1)
    assert "cut short" in cut_short["error"] and "no position ID" in nonsense["error"]
    equities = [play["equity"] for play in roll["plays"]]
    assert len(equities) == 8 and equities == sorted(equities, reverse=True)


def test_the_jacoby_rule_is_used_and_so_are_beavers(capsys):
    crawford = f"XGID={BOARD}:0:0:1:00:6:0:1:7:10"
    (plain, jacoby, no_cube), err = answers(capsys, *map(CRUSHING.format, "03"), crawford)
    assert plain["cube"]["action"] == "too good"
    assert jacoby["cube"]["action"] == "double, pass"
    assert "beaver" not in plain["cube"] and not err
    assert jacoby["cube"]["beaver"] is False
    assert abs(jacoby["cube"]["double_beaver"] - 2 * jacoby["cube"]["double_take"]) < 0.001
    assert (no_cube["cube"]["action"], no_cube["cube"]["double_take"]) == ("no double", None)


def test_deeper_says_what_it_used(capsys):
    race = "XGID=--BBBBB------------bbbbb--:0:0:1:21:0:0:0:0:10"
    (roll, solved), _ = answers(capsys, race, REDOUBLE, deep=True)
    assert (roll["depth"], solved["depth"]) == ("4-ply", "exact")


def test_in_words(capsys):
    finished = "XGID=-------------------a----a-:0:0:1:00:0:0:0:0:10"
    assert not hints.hint([finished, REDOUBLE], Wording(on_discord=False), False, False)
    out, err = capsys.readouterr()
    assert "Double. The opponent should take." in out and "solved to the end" in out
    assert err.startswith("ID 1: ")
