"""The app as a person installs it: what is offered where, and to whom."""

import re

import pytest

from bot.app.sign_ins import Links
from bot.discord_ui.gateway.registration import personal_link
from bot.presenter.learning.help import TOPICS
from bot.presenter.wording.venues import NEEDS, Venue
from tests.bot.discord_ui.commands.study.test_drills import THREE_ONE
from tests.bot.discord_ui.commands.study.test_replays import short_match
from tests.bot.discord_ui.commands.study.test_reviews import reviewed_win
from tests.fake_discord.attachments import Upload
from tests.fake_discord.errors import Impossible
from tests.marks import needs_engine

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
    assert offered.keys() == NEEDS.keys()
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
    assert Venue.HOME_SERVER not in {NEEDS.get(name) for name in named(told + settings.text)}
    assert {"challenge", "review", "forget"} <= named(told)
    assert not [o for menu in settings.menus for o in menu.options if "name_on_page" in o.value]


async def test_what_needs_a_server_is_refused_if_it_arrives(away):
    with pytest.raises(Impossible):
        await away.command(away.alice, "team")
    for name in ("team", "tournament list"):
        away.fake.commands[name.split()[0]] |= {"integration_types": [1], "contexts": [0, 2]}
        assert "only in a server" in await away.refused(away.alice, name)
    assert "only in a server" in await away.refused(away.alice, "settings", name_on_page=False)


async def test_the_other_player_is_told_no_command_and_finds_the_rest_under_more(away):
    away.services[Links].address = "https://board.example"
    challenge = (await away.command(away.alice, "challenge", opponent=away.bob)).message
    read, accept = [challenge.text], challenge.button("Accept")
    read.append((await away.click(away.carol, challenge, accept)).message.text)
    await away.click(away.bob, challenge, accept)
    for _ in range(3):
        board, stale = away.board, away.board.buttons[0]
        read += [board.text, (await away.more(away.bob)).text]
        await away.tap_turn()
    read.append((await away.click(away.bob, board, stale)).message.text)
    assert (await away.more(away.bob)).button("Open board").url
    await away.command(away.alice, "resign", level="backgammon")
    read.append(away.board.text)
    assert not named("\n".join(read))
    private = await away.more(away.bob)
    question = (await away.click(away.bob, private, "Forget me…")).message
    await away.click(away.bob, question, question.buttons[0])
    assert away.bob.id not in await away.db.reader.column("SELECT user_id FROM players")


async def test_a_server_that_lacks_the_app_is_not_nagged_or_erased_while_in_use(world):
    go_to(world, "server", world.admin)
    world.admin.manage_server = True
    await world.begin()
    for _ in range(2):
        await world.restart()
        await world.settled(days=20)
        assert len((await world.command(world.admin, "help")).messages) == 1
    assert (await world.table()).place.where.server_id == world.channel.guild.id


@needs_engine
async def test_study_works_in_a_group_message(world):
    go_to(world, "chat", world.bob)
    alice = world.alice
    await short_match(world)
    record = Upload("match.txt", re.sub(rb".*Dice.*", b"", world.board.attachments[-1].data))
    for name, options in (
        ("review", {}),
        ("review", {"file": record}),
        ("replay", {"file": record}),
        *((name, {}) for name in ("learn", "rules")),
    ):
        assert (await world.command(alice, name, **options)).message.attachments, name
    for name in ("profile", "history"):
        assert "Alice" in (await world.command(alice, name)).message.text
    assert not (await world.command(alice, "leaderboard")).message.ephemeral

    replay = (await world.command(alice, "replay")).message
    await world.click(alice, replay, "Share game")
    assert world.board.attachments[0].filename.endswith(".gif")

    diagram = (await world.command(alice, "diagram", id=POSITION)).message
    assert "8/5 6/5" in (await world.click(world.carol, diagram, "Analyse")).message.text
    posted = world.carol.post(world.channel, POSITION)
    advice = (await world.done(alice.message_command(posted, "Analyse"))).message
    assert "8/5 6/5" in advice.text
    await world.click(alice, advice, next(b for b in advice.buttons if "Share" in b.label))
    assert world.board is not posted and world.board.attachments
    assert "8/5 6/5" in (await world.command(alice, "hint", id=POSITION)).message.text


@needs_engine
async def test_a_hint_is_announced_in_a_chat_with_no_post(world):
    go_to(world, "chat", world.bob)
    await world.begin(31, rated=False)
    assert "8/5 6/5" in (await world.command(world.alice, "hint")).messages[0].text
    await world.settled()
    assert "hint" in world.board.text


@needs_engine
async def test_drills_work_in_a_group_message(world):
    go_to(world, "chat", world.bob)
    await reviewed_win(world, [THREE_ONE])
    assert "**3-1**" in (await world.command(world.alice, "drill")).message.text
    assert "Right" in (await world.command(world.alice, "drill", answer="8/5 6/5")).message.text
