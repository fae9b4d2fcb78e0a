import tomllib
from pathlib import Path

import discord
from packaging.requirements import Requirement

from bot.app.hosting import notes


def described(definition, path=""):
    path = f"{path} {definition['name']}"
    yield path, definition["description"], definition.get("description_localizations") or {}
    for option in definition.get("options") or []:
        yield from described(option, path)


async def test_every_command_and_option_is_described_and_translated(world):
    slash = [each for each in world.fake.commands.values() if each["type"] == 1]
    found = [each for command in slash for each in described(command)]
    assert len(found) > 100
    assert [path for path, text, others in found if text == "…" or "es-ES" not in others] == []


async def test_an_entry_point_command_is_sent_back_with_ours(world):
    world.fake.entry_point = {"id": "1", "name": "launch", "type": 4, "handler": 2}
    await notes.remember(world.services, f"commands of {world.fake.application_id}", "older")
    await world.restart()
    assert world.fake.command_puts == 2


def test_no_other_minor_version_of_discord_py_is_allowed():
    """The probe of the gateway and the release of rate limits use its private names."""
    project = tomllib.loads((Path(__file__).parents[4] / "pyproject.toml").read_text())
    needed = map(
        Requirement, project["tool"]["hatch"]["metadata"]["hooks"]["custom"]["dependencies"]
    )
    [allowed] = [each.specifier for each in needed if each.name == "discord.py"]
    major, minor, *_ = discord.version_info
    assert discord.__version__ in allowed and f"{major}.{minor + 1}" not in allowed
