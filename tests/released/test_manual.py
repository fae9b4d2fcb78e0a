"""What the manual of f94d4e7 shows: commands, flags, settings and JSON keys. More may be added."""

import json
import re

import pytest
import typer

from bot.cli.app import app
from bot.cli.settings import load_settings
from tests.bot.cli.process import run
from tests.bot.records.mat.test_reader import SAMPLE
from tests.marks import needs_engine
from tests.released import V11

SLASH = json.loads((V11 / "commands.json").read_text("utf-8"))
MOVING = "--to --from --server --shards --of --all --renumber --other-bot --language"
FLAGS = {
    "run": "",
    "play": "--picture --length --cube --no-cube --computer --language",
    "verify": "--json --language",
    "review": "--json --sgf --language",
    "hint": "--json --deeper --language",
    "diagram": "--output -o --language",
    "tournament": "--demo --format --players --out --seed --language",
    "backup": "",
    "doctor": "--language",
    "health": "--json --language",
    "servers list": "--from --of --json --language",
    "servers move": MOVING,
    "servers copy": MOVING,
}
POSITION = "4HPwATDgc/ABMA:cAkHAAAAAAAE"
CUBE = "XGID=-BA----------------a----a-:1:1:1:00:0:0:0:0:10"


async def test_each_slash_command_keeps_its_options_and_choices(world):
    for name, released in SLASH.items():
        top, *below = name.split()
        command = world.fake.commands[top]
        for word in below:
            (command,) = (each for each in command["options"] if each["name"] == word)
        options = {option["name"]: option for option in command.get("options") or []}
        for option, was in released.items():
            now = options.pop(option)
            assert now["type"] == was["type"], (name, option)
            assert now.get("required", False) <= was["required"], (name, option)
            assert now.get("min_value") == was.get("min_value"), (name, option)
            assert now.get("max_value", 0) >= was.get("max_value", 0), (name, option)
            choices = {choice["value"] for choice in now.get("choices") or []}
            assert choices >= set(was.get("choices", [])), (name, option)
        assert not any(new.get("required") for new in options.values()), name


@pytest.mark.parametrize("name", FLAGS)
def test_each_subcommand_keeps_its_flags(name):
    command = typer.main.get_command(app)
    for word in name.split():
        command = command.commands[word]
    flags = {flag for each in command.params for flag in each.opts + each.secondary_opts}
    assert flags >= set(FLAGS[name].split())


def test_the_settings_keep_their_names(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b")
    monkeypatch.setenv("BACKGAMMON_DB", "x.db")
    monkeypatch.setenv("BACKGAMMON_SHARD_COUNT", "4")
    monkeypatch.setenv("BACKGAMMON_SHARD_IDS", "0-1")
    monkeypatch.setenv("BACKGAMMON_BACKUPS", "3")
    monkeypatch.setenv("BACKGAMMON_BACKUP_DIR", "kept")
    found = load_settings()
    assert (found.backups.keep, found.backups.chosen.name) == (3, "kept")
    assert (found.token, found.database.name) == ("a.b", "x.db")
    assert (found.shard_count, found.shard_ids) == (4, [0, 1])


def test_the_keys_of_verify(tmp_path):
    (tmp_path / "a.mat").write_text(SAMPLE)
    (tmp_path / "b.mat").write_text("not a record")
    summary, flaw = (json.loads(run("verify", f, "--json").stdout) for f in ("a.mat", "b.mat"))
    assert set(summary) >= {"length", "games", "score", "players", "dice_sha256"}
    assert set(flaw) >= {"error", "line"}


@needs_engine
def test_the_keys_of_review(tmp_path):
    (tmp_path / "a.mat").write_text(SAMPLE)
    review = json.loads(run("review", "a.mat", "--json").stdout)
    assert re.search(r"\d-ply", review["depth"])
    assert set(review["players"][0]) >= {"name", "pr", "checker_pr", "cube_pr", "decisions", "luck"}
    areas = review["players"][0]["areas"]
    assert set(areas) >= {"opening", "middle_game", "race", "cube"} and "remarks" in review
    assert set(areas["cube"]) >= {"loss", "decisions", "errors", "blunders"}
    error = review["errors"][0]
    assert set(error) >= {"player", "game", "choice", "loss", "played", "best", "xgid"}
    assert {e["choice"] for e in review["errors"]} <= {
        "play",
        "no_double",
        "double",
        "take",
        "pass",
    }


@needs_engine
def test_the_keys_of_hint():
    cube, roll, bad = map(
        json.loads, run("hint", CUBE, POSITION, "?", "--json").stdout.splitlines()
    )
    assert set(cube["cube"]) >= {"no_double", "double_take", "double_pass", "action"}
    assert set(roll["plays"][0]) >= {"play", "equity", "win", "gammon", "lose_gammon", "depth"}
    assert "error" in bad


def test_the_keys_of_health():
    assert set(json.loads(run("health", "--json").stdout)) >= {
        *("healthy", "state", "processes", "connected", "database_writable"),
        *("background_current", "message"),
    }
