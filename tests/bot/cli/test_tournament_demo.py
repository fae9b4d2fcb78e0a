import csv

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli.app import app
from bot.tournaments.competition import Format
from tests.bot.cli.process import run


def demo(*arguments):
    return CliRunner().invoke(app, ["tournament", "--demo", *map(str, arguments)])


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("format", Format)
def test_it_plays_an_event_and_says_where_its_files_are(tmp_path, format):
    result = demo("--format", format.upper(), "--players", 5, "--seed", 1, "--out", tmp_path)
    assert result.exit_code == 0, result.output
    table, matches = rows(tmp_path / "standings.csv"), rows(tmp_path / "matches.csv")
    assert len({row["player"] for row in table}) == 5
    played = [match for match in matches if match["kind"] == "played"]
    assert len(played) == sum(int(row["losses"]) for row in table) >= 4
    assert all(match["winner"] in (match["first"], match["second"]) for match in played)
    assert table[0]["player"] in result.output.split("🏆")[1].splitlines()[0]
    assert str(tmp_path) in result.output and "**" not in result.output
    pictures = list(tmp_path.glob("*.png"))
    assert len(pictures) >= 2
    for path in pictures:
        assert path.name in result.output
        with Image.open(path) as picture:
            assert picture.width == 900


def test_a_seed_repeats_an_event(tmp_path):
    def matches(seed):
        demo("--seed", seed, "--out", tmp_path)
        return rows(tmp_path / "matches.csv")

    assert matches(1) == matches(1) != matches(2)


@pytest.mark.parametrize(
    ("option", "value", "hint"),
    [("--players", 3, "4"), ("--players", 257, "256"), ("--format", "x", "swiss")],
)
def test_a_bad_value_is_refused_with_the_good_ones(tmp_path, option, value, hint):
    result = demo(option, value, "--out", tmp_path / "out")
    assert result.exit_code == 2 and hint in result.output
    assert not (tmp_path / "out").exists()


def test_without_the_flag_it_says_where_real_events_are_run():
    result = CliRunner().invoke(app, ["tournament"])
    assert result.exit_code == 2 and "--demo" in result.output


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    result = run("tournament", "--demo", "--out", tmp_path / "file")
    assert result.returncode == 1
    assert "choose another with --out" in result.stderr and "Traceback" not in result.stderr
