import asyncio
import re

import pytest
from playwright.async_api import expect

from bot.rules.position import Position, side
from tests.bot.cli.process import finish, launch
from tests.bot.web.chromium import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.bot.web.playing import (
    button,
    by_keyboard,
    by_mouse,
    by_touch,
    decide,
    draft,
    moves,
    point,
    sit,
)
from tests.bot.web.test_group_tables import group
from tests.bot.web.test_in_step import is_current
from tests.bot.web.visiting import free_port
from tests.fake_discord.server import FakeDiscord
from tests.games import SHORT_GAME


async def play_to_the_end(world, pages, use):
    """Whoever has no page types in Discord."""
    while not (table := await world.table()).match.over:
        world.time.advance(5)
        if page := pages.get(world.member(table.actor).name):
            await decide(page, use, table.match)
        else:
            # A move that is typed before its board is in the channel is refused.
            await world.eventually(lambda: is_current(world))
            await world.type_turn(doubling=0)

        async def has_moved_on(seq=table.seq):
            return (await world.table()).seq > seq

        await world.eventually(has_moved_on, within=60)
    for page in pages.values():
        await expect(button(page, "Rematch")).to_be_enabled()
    return table.match


async def test_a_whole_game_by_touch_against_someone_who_types(world, site, chromium):
    await world.begin(*SHORT_GAME)
    page = await sit(chromium, site, world.alice, PHONE)
    match = await play_to_the_end(world, {"Alice": page}, by_touch)
    assert 15 in [match.checkers(seat)[0] for seat in (0, 1)]
    await expect(moves(page)).to_have_count(match.turns_played)
    await expect(point(page, "off")).to_have_accessible_name(re.compile("15"))
    await world.eventually(lambda: "Rematch" in [each.label for each in world.board.buttons])


@pytest.mark.parametrize("use", [by_mouse, by_keyboard])
async def test_a_race_between_two_pages_with_a_double(world, site, chromium, use):
    await world.begin(21, 21, 43, 43, 65, 65, 65, cube=True)
    race = side({8: 1, 5: 2, 3: 1})
    await world.arrange(position=Position(race, race))
    alice, bob = [await sit(chromium, site, each) for each in (world.alice, world.bob)]
    await decide(alice, use, (await world.table()).match)
    for page, name in ((bob, "Double"), (bob, "Double to 2"), (alice, "Take")):
        await expect(button(page, name)).to_be_enabled()
        await use(button(page, name))
    await expect(alice.get_by_role("log")).to_contain_text("Alice takes")
    match = await play_to_the_end(world, {"Alice": alice, "Bob": bob}, use)
    assert sorted(match.score) == [0, 2]


async def test_a_draft_outlives_a_reload_and_a_play_whose_answer_is_lost_is_made_once(
    world, site, chromium
):
    await world.begin(61, 31)
    page = await sit(chromium, site, world.alice)
    assert "key" not in page.url
    await expect(point(page, 13)).to_have_attribute("data-movable", "")
    await point(page, 13).click()
    plays = []

    def relay(socket):
        server = socket.connect_to_server()

        def from_page(message):
            if '"play"' in message:
                plays.append(message)
            server.send(message)

        async def from_server(message):
            if len(plays) == 1 and not cut_once.is_set():
                is_cut.set()
                cut_once.set()
                await socket.close()
            elif not is_cut.is_set():
                socket.send(message)

        is_cut = asyncio.Event()
        socket.on_message(from_page)
        server.on_message(from_server)

    cut_once = asyncio.Event()
    await page.route_web_socket("**/socket", relay)
    await page.reload()
    await expect(button(page, "Undo")).to_be_enabled()
    await point(page, 8).click()
    await button(page, "Done").click()
    await expect(moves(page)).to_have_text(["⚪ 6-1: 13/7 8/7"])
    await world.eventually(lambda: is_current(world))
    await world.command(world.bob, "move", play="8/5 6/5")
    # The checkers can be moved again only once the repeated play has been answered.
    await page.locator("[data-movable]").first.wait_for()
    assert len(plays) == 2
    await expect(page.get_by_role("dialog")).to_be_hidden()
    assert (await world.table()).match.turns_played == 2


async def test_a_play_made_while_the_bot_is_dead_arrives_when_it_is_back(chromium, tmp_path):
    listen = f"127.0.0.1:{free_port()}"
    async with FakeDiscord() as fake:
        guild = fake.guild()
        channel, alice, bob = guild.channel(), guild.member("Alice"), guild.member("Bob")
        settings = {
            "DISCORD_TOKEN": fake.token,
            "BACKGAMMON_DB": str(tmp_path / "games.db"),
            "BACKGAMMON_WEB_URL": f"http://{listen}/board",
            "BACKGAMMON_WEB_LISTEN": listen,
        }
        bot = await launch(fake.url, "run", **settings)
        try:
            await fake.ready(timeout=60)
            await bob.click((await alice.command(channel, "challenge")).message, "Accept")
            pages = {}
            for member in (alice, bob):
                link = (await member.command(channel, "open")).message.buttons[0].url
                page = await chromium.page(link)
                await page.locator(".table").wait_for()
                pages["Your turn" in await page.title()] = page
            mover, other = pages[True], pages[False]
            await draft(mover)
            bot.kill()
            await finish(bot)
            await expect(mover.get_by_role("status")).to_have_text("Connecting…")
            await button(mover, "Done").click()
            bot = await launch(fake.url, "run", **settings)
            for page in (mover, other):
                await expect(moves(page)).to_have_count(1)
                await expect(page.get_by_role("status")).to_have_text("Connected")
            await draft(other)
            await button(other, "Done").click()
            await expect(moves(mover).nth(1)).to_be_visible()
        finally:
            if bot.returncode is None:
                bot.kill()
            await finish(bot)


async def test_a_name_with_markup_stays_text_for_an_onlooker(world, site, chromium):
    name = "<img src=x>**a**`b`"
    eve = world.guild.member(name)
    await world.begin(61, 31, players=(eve, world.bob))
    page = await chromium.page(site.link(world.carol))
    await page.get_by_role("link", name=name).click()
    await expect(page.locator(".table-name")).to_have_text(["Bob", name])
    await world.command(eve, "move", play="13/7 8/7")
    await expect(page.get_by_role("log")).to_contain_text(f"{name} 6-1: 13/7 8/7")
    assert await page.locator("img").count() == 0
    await expect(page.get_by_role("textbox")).to_be_hidden()
    await expect(button(page, "Done")).to_be_hidden()


async def test_a_spent_link_works_only_while_the_browser_is_signed_in(world, site, chromium):
    await world.begin(61)
    link = site.link(world.alice, (await world.table()).id)
    page = await chromium.page(link)
    await page.locator(".table").wait_for()
    await page.goto("about:blank")
    await page.goto(link)
    await page.locator(".table").wait_for()
    await button(page, "Menu").click()
    await button(page, "Turn sound on").click()
    await button(page, "Sign out").click()
    await expect(page.get_by_role("main")).to_contain_text("You are not signed in")
    await page.goto(link)
    await expect(page.get_by_role("main")).to_contain_text("That link has been used")


async def test_typing_and_the_buttons_places_on_every_screen(world, site, chromium):
    await world.begin(61, 31, 52, cube=True, length=5, clock="live")
    page = await sit(chromium, site, world.alice, PHONE)

    async def boxes(*names):
        found = []
        for device in (PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
            size = device["viewport"]
            await page.set_viewport_size(size)
            for name in names:
                found.append(box := await button(page, name).bounding_box())
                assert box["x"] + box["width"] <= size["width"]
                assert box["y"] + box["height"] <= size["height"]
        return found

    done = await boxes("Done")
    field = page.get_by_role("textbox", name="Type a move")
    await field.fill("13/2")
    await field.press("Enter")
    await page.get_by_role("dialog").get_by_role("button", name="Close").click()
    await expect(field).to_have_value("13/2")
    await field.fill("13/7 8/7")
    await field.press("Enter")
    await expect(field).to_have_value("")
    reply = await world.command(world.bob, "double")
    assert not reply.message.ephemeral
    await expect(button(page, "Take")).to_be_enabled()
    for name in ("Take", "Pass"):
        for box, where_done_was in zip(await boxes(name), done, strict=True):
            assert box["x"] + box["width"] < where_done_was["x"]


async def test_the_pips_follow_a_draft_and_the_help_names_a_ballots_button(world, site, chromium):
    await group(world, "team", [world.alice, world.bob, world.carol], versus=True)
    page = await sit(chromium, site, world.alice)
    await expect(page.locator(".table-help")).to_contain_text("until you press Vote.")
    await page.locator('[data-point="13"][data-movable]').click()
    await expect(page.locator(".table-pips")).to_have_text(["167 pips", "161 pips"])
    await button(page, "Undo").click()
    await expect(page.locator(".table-pips")).to_have_text(["167 pips", "167 pips"])
