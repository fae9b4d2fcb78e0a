"""The slash commands, the command line and its JSON. More may be added, and nothing taken away."""

import json
import re

import pytest
import typer

from bot.cli.app import app
from bot.cli.settings import load_settings
from tests.bot.cli.process import run
from tests.bot.records.mat.test_reader import SAMPLE
from tests.marks import needs_engine
from tests.released import V1

SLASH = json.loads((V1 / "commands.json").read_text("utf-8"))
FLAGS = {
    "run": [],
    "play": ["--picture", "--length", "--cube", "--no-cube", "--computer", "--language"],
    "verify": ["file", "--json", "--language"],
    "review": ["file", "--json", "--language"],
    "diagram": ["pasted", "--output", "-o", "--language"],
    "backup": ["path"],
    "doctor": ["--language"],
}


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
    parameters = typer.main.get_command(app).commands[name].params
    assert {flag for p in parameters for flag in p.opts + p.secondary_opts} >= set(FLAGS[name])


def test_the_settings_keep_their_names(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b")
    monkeypatch.setenv("BACKGAMMON_DB", "x.db")
    monkeypatch.setenv("BACKGAMMON_SHARD_COUNT", "4")
    monkeypatch.setenv("BACKGAMMON_SHARD_IDS", "0-1")
    found = load_settings()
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
    error = review["errors"][0]
    assert set(error) >= {"player", "game", "choice", "loss", "played", "best", "xgid"}
    assert {e["choice"] for e in review["errors"]} <= {
        "play",
        "no_double",
        "double",
        "take",
        "pass",
    }
