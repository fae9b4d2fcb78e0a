import re

import pytest

from bot.discord_ui.transport.messages import Message
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import TOPICS
from tests.fake_discord import permissions
from tests.games import scripted
from tests.marks import needs_engine


async def test_each_player_sees_their_own_theme_and_side(world):
    await world.begin(61)
    seen = {world.board.attachments[0].data}
    settings = (await world.command(world.alice, "settings")).message
    for menu, choice in [(1, "Midnight"), (1, "High contrast"), (2, "Left")]:
        await world.done(world.alice.choose(settings, choice, menu=menu))
        await world.command(world.bob, "board")
        seen.add(world.board.attachments[0].data)
    assert len(seen) == 4
    assert "Theme: High contrast" in settings.text
    assert "Theme: Club" in await world.refused(world.bob, "settings")


async def test_alt_text_is_enough_to_play_from(world):
    await world.begin(61, cube=True)
    assert world.board.attachments[0].description == (
        "Alice (White): 2 on 24, 5 on 13, 3 on 8, 5 on 6; 167 pips."
        " Bob (Black): 5 on 19, 3 on 17, 5 on 12, 2 on 1; 167 pips."
        " Points are numbered for White, who moves from 24 down to 1."
        " White to play 6 and 1. Cube at 1, in the centre."
    )


async def test_the_text_board_setting(world):
    await world.command(world.alice, "settings", text_board=True)
    await world.begin(61)
    await world.click(world.alice, world.board, "13")
    assert world.board.attachments == []
    assert "4 on 13, 3 on 8, 1 on 7" in world.board.text
    assert "Attach Files" not in world.board.text


async def test_where_files_are_not_allowed_the_board_is_text_and_says_why(world):
    world.channel.permissions &= ~permissions.ATTACH_FILES
    await world.begin(61)
    assert "Attach Files" in world.board.text
    assert "13  15  17   |  |19  21  23\n  14  16  18 |" in world.board.text
    await world.falls_behind()
    await world.eventually(lambda: len(world.channel.ever) == 3)
    assert "Attach Files" in world.board.text
    assert world.pictures == []


@pytest.mark.parametrize("text_board", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_rules_pages(world, language, text_board):
    await world.command(world.carol, "settings", language=language, text_board=text_board)
    page, pages = (await world.command(world.carol, "rules")).message, set()
    for _ in TOPICS:
        assert page.ephemeral
        assert "```" in page.text if text_board else page.attachments[0].description
        pages.add(page.text)
        if not page.buttons[1].disabled:
            await world.click(world.carol, page, page.buttons[1])
    assert len(pages) == len(TOPICS)


async def test_private_replies_follow_the_person_and_public_ones_the_server(world):
    lola = world.guild.member("Lola", locale="es-419")
    remy = world.guild.member("Rémy", locale="fr")
    assert "Manage Server" in await world.refused(world.alice, "admin language", language="gl")
    await world.command(world.admin, "admin language", language="gl")
    await world.begin(61)
    assert re.search(r"\bxoga\b", world.board.text)
    for member in (world.carol, lola, remy):
        assert "Non tes" in await world.refused(member, "board")
    await world.command(lola, "settings", language="en")
    assert "no game" in await world.refused(lola, "board")
    await world.command(world.admin, "admin language", language="es")
    assert "no game" in await world.refused(world.carol, "board")
    assert "No tienes" in await world.refused(remy, "board")


async def test_a_new_server_starts_in_its_discord_locale(world):
    guild = world.fake.guild(locale="es-ES")
    world.channel, ana, bea = guild.channel(), guild.member("Ana"), guild.member("Bea")
    await world.command(ana, "settings", quick=True)
    assert "no hay nadie" in (await world.command(ana, "leaderboard")).message.text
    await world.begin(61, players=(ana, bea))
    assert "gana la tirada inicial" in world.board.text


@needs_engine
async def test_a_practice_board_is_in_its_players_language(world):
    lola = world.guild.member("Lola", locale="es-419")
    world.use_dice(scripted(61))
    await world.command(lola, "practice")
    assert "gana la tirada inicial" in world.board.text
    await world.command(lola, "settings", language="gl")
    assert "gaña a tirada inicial" in (await world.command(lola, "board")).message.text


async def test_a_board_keeps_one_theme_while_home_follows_the_mover(world, monkeypatch):
    drawn, real = [], Message.of
    monkeypatch.setattr(Message, "of", lambda c, *rest: drawn.append(c.picture) or real(c, *rest))
    await world.command(world.bob, "settings", theme="midnight", home="left")
    await world.under_way()
    await world.command(world.alice, "settings", theme="contrast")
    await world.command(world.alice, "move", play="13/10")
    assert [(scene.theme, scene.home_left) for scene in drawn if scene] == [
        ("midnight", False),
        ("midnight", True),
        ("midnight", False),
        ("contrast", True),
    ]


async def test_descriptions_are_translated_and_names_are_not(world):
    move = world.fake.commands["move"]
    assert set(move["description_localizations"]) == {"es-ES", "es-419"}
    assert not move.get("name_localizations")
