"""The app as a person installs it: what is offered where, and to whom."""

import re

import pytest

from bot.discord_ui.gateway.registration import personal_link
from bot.presenter.learning.help import TOPICS
from bot.presenter.wording.venues import NEEDS
from tests.fake_discord.errors import Impossible

POSITION = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def named(text):
    return set(re.findall(r"`/([a-z]+)", text))


def go_to(world, venue, *others):
    """Alice installs the app, and takes the others to a place that lacks it."""
    world.alice.install()
    for other in others:
        other.install()
    if venue == "chat":
        world.channel = world.fake.chat(world.alice, world.bob, world.carol)
    else:
        guild = world.fake.guild(has_app=False)
        world.members = [guild.member(each.name, same_as=each) for each in world.members]
        world.alice, world.bob, world.carol, world.admin = world.members
        world.channel = guild.channel()


@pytest.fixture(params=["chat", "server"])
def away(world, request):
    go_to(world, request.param)
    return world


async def test_commands_are_registered_where_they_work(world):
    offered = {n: (c["integration_types"], c["contexts"]) for n, c in world.fake.commands.items()}
    for name in ("challenge", "move", "learn", "review", "Analyse", "leaderboard", "forget"):
        assert offered[name] == ([0, 1], [0, 1, 2])
    for name in ("tournament", "admin", "team", "chouette", "report", "puzzle"):
        assert offered[name] == ([0], [0])


async def test_with_user_installs_off_commands_are_for_servers_alone(world):
    world.fake.user_installs = False
    await world.restart()
    for command in world.fake.commands.values():
        assert (command["integration_types"], command["contexts"]) == ([0], [0])
    assert personal_link(world.client) is None


async def test_help_and_settings_name_only_what_works_here(away):
    page = (await away.command(away.alice, "help")).message
    await away.click(away.alice, page, page.buttons[-1])
    told = page.text
    for button in page.buttons[: len(TOPICS)]:
        await away.click(away.alice, page, button)
        told += page.text
    settings = (await away.command(away.alice, "settings")).message
    assert named(told + settings.text) & NEEDS.keys() <= {"holiday"}
    assert {"challenge", "review", "forget"} <= named(told)
    assert not [o for menu in settings.menus for o in menu.options if "name_on_page" in o.value]


async def test_what_needs_a_server_is_refused_if_it_arrives(away):
    with pytest.raises(Impossible):
        await away.command(away.alice, "team")
    for name in ("team", "tournament list"):
        away.fake.commands[name.split()[0]] |= {"integration_types": [1], "contexts": [0, 2]}
        assert "only in a server" in await away.refused(away.alice, name)
    assert "only in a server" in await away.refused(away.alice, "settings", name_on_page=False)
