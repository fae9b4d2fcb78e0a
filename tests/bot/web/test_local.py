import socket
from contextlib import AsyncExitStack

import aiohttp
import pytest

from bot.app.games import local_games
from bot.app.games.local_games import Choice
from bot.app.matches import computer, loading
from bot.cli.browser import Wishes, link_for, serving_locally
from bot.engine.opponent import Strength
from bot.engine.workers import Engine, Outage
from bot.presenter.page_wording import local_pair
from bot.presenter.wording import Wording
from tests.bot.web.test_study import reviewed
from tests.bot.web.visiting import Browser, free_port, text_of

PAIR = local_pair(Wording())
FOR_TWO = {"computer": None, "length": 0, "cube": False}


@pytest.fixture
async def visit(services):
    """Starts the local page, and returns a browser that has followed its link."""
    async with AsyncExitStack() as stack:

        async def visit(wishes=None, port=None):
            serving = serving_locally(services, Wording(), port or free_port())
            address = await stack.enter_async_context(serving)
            jar, headers = aiohttp.CookieJar(unsafe=True), {"Origin": address.origin}
            session = aiohttp.ClientSession(cookie_jar=jar, headers=headers)
            browser = Browser(address, await stack.enter_async_context(session))
            browser.link = await link_for(services, Wording(), wishes or Wishes())
            assert await browser.sign_in(browser.link) == 204
            await browser.connect()
            return browser

        yield visit


async def begin(browser, **choice):
    await browser.ask("open", table=None)
    return await browser.open((await browser.ask("begin", **FOR_TWO | choice))["go"]["table"])


async def play_a_turn(browser):
    nodes, node, steps = (await browser.next("graph"))["nodes"], 0, []
    while nodes[node]:
        start, _, die, _, node = nodes[node][0]
        steps.append([start, die])
    assert (await browser.act("play", steps=steps))["type"] == "done"
    return await browser.next("table")


async def listed(browser, which):
    return [game["id"] for game in (await browser.ask("start"))["start"][which]]


async def test_two_people_take_turns_and_a_new_game_keeps_theirs(visit):
    browser = await visit()
    first = await begin(browser, length=5, cube=True)
    after = await play_a_turn(browser)
    assert after["awaited"]
    assert after["own"] != first["own"]
    second = await begin(browser)
    assert set(await listed(browser, "saved")) == {first["id"], second["id"]}


async def test_an_untouched_game_is_used_again_or_gives_way(visit):
    browser = await visit()
    first = await begin(browser)
    assert (await begin(browser))["id"] == first["id"]
    other = await begin(browser, length=3)
    assert await listed(browser, "saved") == [other["id"]]
    assert await listed(browser, "finished") == []


async def test_a_finished_game_is_listed_and_its_rematch_begins_at_once(visit):
    browser = await visit()
    table = await begin(browser, length=1)
    await browser.act("tap", tap=await resignation(browser))
    ended = await browser.next("table")
    assert ended["actor"] is None
    assert "/" not in text_of(ended["status"])
    again = (await browser.press("Rematch"))["go"]["table"]
    assert await listed(browser, "saved") == [again]
    start = (await browser.ask("start"))["start"]
    assert [game["id"] for game in start["finished"]] == [table["id"]]
    assert start["choice"] == Choice(None, 1, False)._asdict()


async def test_a_finished_game_is_reviewed(visit):
    pytest.importorskip("bgsage")
    browser = await visit()
    table = await begin(browser, length=1)
    for _ in range(2):
        await play_a_turn(browser)
    await browser.act("tap", tap=await resignation(browser))
    assert (await reviewed(browser, table["id"]))["chances"]


async def test_a_refusal_names_no_command(visit):
    browser = await visit()
    await begin(browser)
    refused = await browser.ask("typed", moment="passed", text="13/7")
    assert refused["cause"] == "old_board"
    assert "/" not in text_of(refused["card"]["text"])


async def resignation(browser):
    ask = next(each for each in browser.table["options"] if "Resign" in each["label"])
    card = (await browser.act("tap", tap=ask["tap"]))["card"]
    return next(each["tap"] for each in card["buttons"] if each["tone"] == "risk")


async def test_the_language_and_theme_reach_the_table(visit):
    browser = await visit(Wishes(language="es"))
    assert (await browser.ask("start"))["start"]["language"] == "es"
    table = await begin(browser)
    await browser.ask("start", language="gl", theme="midnight")
    table = await browser.open(table["id"])
    assert (table["language"], table["theme"]) == ("gl", "midnight")
    assert table["position"]["sides"]["black"]["name"] == "Bando negro"
    assert table["position"]["sides"]["white"]["name"] == "Bando branco"


@pytest.mark.parametrize(
    "request_",
    [
        {"type": "start", "theme": "plaid"},
        {"type": "start", "language": "xx"},
        {"type": "begin", **FOR_TWO, "length": 1000},
        {"type": "begin", **FOR_TWO, "computer": "genius"},
    ],
)
async def test_an_unknown_choice_is_refused(visit, request_):
    assert (await (await visit()).ask(**request_))["cause"] == "unreadable_message"


async def test_a_sign_in_from_discord_has_no_start_screen(world, site):
    await world.begin(31)
    browser = await site.visit(world.alice)
    assert (await browser.ask("start"))["cause"] == "signed_out"
    assert (await browser.ask("begin", **FOR_TWO))["cause"] == "signed_out"
    assert await local_games.saved(world.services, PAIR) == []


async def test_without_the_engine_it_says_so_and_two_can_play(visit, monkeypatch):
    monkeypatch.setattr(Engine, "outage", Outage.ENGINE_MISSING)
    browser = await visit()
    assert "not installed" in text_of((await browser.ask("start"))["start"]["outage"])
    refused = await browser.ask("begin", **FOR_TWO | {"computer": "expert"})
    assert refused["cause"] == "engine_missing"
    assert (await begin(browser))["mayPlay"]


async def test_the_computer_takes_a_turn_that_a_restart_cut_off(services, visit, monkeypatch):
    pytest.importorskip("bgsage")

    async def killed(services, table):
        return table

    with monkeypatch.context() as patch:
        patch.setattr(computer, "take_turns", killed)
        choice = Choice(Strength.BEGINNER, 0, False)
        # The computer has the opening roll in half of all games.
        while not (table := await local_games.begin(services, PAIR, choice)).computer_to_act:
            choice = choice._replace(cube=not choice.cube)
    browser = await visit()
    await browser.open(table.id)
    while not browser.table["awaited"]:
        await browser.next("table")
    assert (await loading.load(services.db.reader, table.id)).match.turns_played == 1


async def test_the_options_choose_where_the_link_leads(services):
    pytest.importorskip("bgsage")
    link = await link_for(services, Wording(), Wishes(length=9))
    assert link.endswith("&new=&length=9&cube=1")
    link = await link_for(services, Wording(), Wishes(None, Strength.ADVANCED, 3, False))
    (table,) = await local_games.saved(services, PAIR)
    assert link.endswith(f"&table={table.id}")
    assert Choice.of(table) == Choice(Strength.ADVANCED, 3, False)


async def test_a_taken_port_gives_way_to_a_free_one(visit):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        browser = await visit(port=taken.getsockname()[1])
        assert browser.address.port != taken.getsockname()[1]


async def test_a_signed_out_browser_is_told_to_run_the_command_again(visit):
    browser = await visit()
    assert await browser.sign_in(browser.link) == 410
    browser.session.cookie_jar.clear()
    await browser.connect()
    assert "play --browser" in text_of((await browser.next("refused"))["card"]["text"])
    async with browser.session.get(f"{browser.address}/words/en.json") as words:
        assert "/open" not in await words.text()
