"""The reference names everything that the product offers."""

import re
from pathlib import Path

import typer
from discord import app_commands

from bot.cli import settings
from bot.cli.app import app
from bot.discord_ui.commands import COMMANDS

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_every_slash_command_with_its_options():
    for top in COMMANDS:
        if isinstance(top, app_commands.ContextMenu):
            assert f"**Apps**, **{top.name}**" in REFERENCE
            continue
        for command in top.commands if isinstance(top, app_commands.Group) else [top]:
            options = [
                p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters
            ]
            assert f"`/{' '.join([command.qualified_name, *options])}`" in REFERENCE


def test_every_subcommand_and_flag():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"| `{name}" in REFERENCE
        for flag in (flag for param in command.params for flag in param.opts if flag[0] == "-"):
            assert flag in REFERENCE


def test_every_setting():
    names = re.findall(r'setting\("(\w+)"\)', Path(settings.__file__).read_text("utf-8"))
    assert len(names) == 9
    assert all(f"| `{name}` |" in REFERENCE for name in names)


def test_every_link_between_pages():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")
        ):
            linked = page.parent / target
            assert linked.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
                assert anchor in [h.lower().replace(" ", "-") for h in headings], (
                    page.name,
                    anchor,
                )
