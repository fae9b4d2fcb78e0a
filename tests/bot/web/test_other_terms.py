"""Sessions, Nackgammon and set positions on the live board."""

import re

import pytest
from playwright.async_api import expect

from bot.app.games import local_games
from bot.app.matches import turns
from bot.cli.browser import Wishes, link_for, serving_locally
from bot.presenter.wording import Wording
from bot.rules.actions import Resign
from bot.rules.match import Cube, Level, Phase, Seat, Session, Variant
from tests.bot.web.chromium import PHONE
from tests.bot.web.playing import button, decide, sit
from tests.bot.web.test_group_tables import group
from tests.bot.web.test_local import FOR_TWO, PAIR, begin, play_a_turn, visit  # noqa: F401
from tests.bot.web.test_study import blundered
from tests.bot.web.visiting import free_port, text_of
from tests.marks import needs_engine

BEARING_OFF = "XGID=-BBB------------------bbb-:0:0:1:21:1:2:0:5:10"


async def match_of(services):
    return (await local_games.saved(services, PAIR))[0].match


async def typed(browser, text):
    assert (await browser.act("typed", text=text))["type"] == "done"
    return await next_moment(browser)


async def next_moment(browser):
    before = browser.table["moment"]
    while (await browser.next("table"))["moment"] == before:
        pass
    return browser.table


async def test_a_nackgammon_session_is_played_from_the_form_to_its_end(services, chromium):
    async with serving_locally(services, Wording(), free_port()):
        page = await chromium.page(await link_for(services, Wording(), Wishes()), PHONE)
        for name in ("A friend", "Session", "Nackgammon"):
            await page.get_by_role("radio", name=name).check()
        await button(page, "Play").tap()
        await button(page, "Got it").tap()
        match = await match_of(services)
        assert (match.session, match.position) == (Session.STANDARD, Variant.NACKGAMMON.start)
        await decide(page, lambda target: target.tap(), match)
        await expect(button(page, "Roll").last).to_be_enabled()

        async def say(words):
            await page.get_by_label("Type a move").fill(words)
            await page.keyboard.press("Enter")
            await expect(page.get_by_label("Type a move")).to_have_value("")

        await say("double")
        await expect(page.locator(".table-beaver")).to_have_text("Beaver")
        await button(page, "Beaver").tap()
        await page.locator(".table-card button", has_text="Beaver to 4").tap()
        await expect(page.locator(".table-last")).to_contain_text(re.compile("beavers|plays"))
        assert (await match_of(services)).cube == Cube(4, match.turn)
        white_or_black = PAIR.callers()[match.turn.other]
        await turns.act(services, white_or_black, Resign(Level.SINGLE))
        await expect(page.locator(".table-status")).to_contain_text("resign")
        await say("accept")
        await expect(button(page, "Next game")).to_be_enabled()
        assert sorted(await page.locator(".table-score").all_inner_texts()) == ["0", "4"]
        await button(page, "End").tap()
        await expect(page.locator(".table-status")).to_contain_text("wins the session")


async def test_a_sessions_words_are_typed_and_one_next_game_does_for_two(visit, services):  # noqa: F811
    browser = await visit()
    await begin(browser, cube=True, session="standard")
    await play_a_turn(browser)
    await typed(browser, "double")
    assert "Beaver" in [each["label"] for each in browser.table["controls"]]
    between = await typed(browser, "/pass")
    assert [each["label"] for each in between["controls"]] == ["Next game", "End"]
    assert sorted(side["score"] for side in between["position"]["sides"].values()) == ["0", "1"]
    await typed(browser, " Next  game ")
    match = await match_of(services)
    assert (match.game, match.phase) == (2, Phase.MOVE)


async def test_a_position_is_drawn_as_given_and_its_rematch_changes_sides(visit, services):  # noqa: F811
    browser = await visit()
    first = await begin(browser, cube=True, position=BEARING_OFF)
    sides = first["position"]["sides"]
    assert sides["white"]["checkers"][:5] == [9, 2, 2, 2, 0]
    assert (first["own"], sides["white"]["score"], sides["black"]["score"]) == (
        "white",
        "1/5",
        "2/5",
    )
    assert [die["value"] for die in first["position"]["dice"]] == [2, 1]
    await browser.act("tap", tap=f"resign_match:{first['moment'].rpartition(':')[0]}")
    await next_moment(browser)
    await browser.press("Rematch")
    assert (await match_of(services)).turn is Seat.OPPONENT


@pytest.mark.parametrize(
    "terms", [{"position": "nonsense"}, {"session": "standard", "length": 5}, {"variant": "hyper"}]
)
async def test_bad_terms_begin_nothing(visit, services, terms):  # noqa: F811
    refused = await (await visit()).ask("begin", **FOR_TWO | terms)
    assert text_of(refused["card"]["text"])
    assert await local_games.saved(services, PAIR) == []


async def test_the_flags_reach_the_form_which_takes_a_position(services, chromium):
    async with serving_locally(services, Wording(), free_port()):
        wishes = Wishes(session=Session.PLAIN, variant=Variant.NACKGAMMON)
        page = await chromium.page(await link_for(services, Wording(), wishes), PHONE)
        for name in ("Session", "Nackgammon"):
            await expect(page.get_by_role("radio", name=name)).to_be_checked()
        await expect(page.get_by_role("checkbox", name="Jacoby")).not_to_be_checked()
        for name in ("A friend", "Match to 7", "Backgammon"):
            await page.get_by_role("radio", name=name).check()
        await page.get_by_label("Or paste").fill(f" {BEARING_OFF} ")
        await button(page, "Play").tap()
        await expect(page.locator(".table-score")).to_have_text(["2/5", "1/5"])


async def test_end_keeps_its_place_after_next_game(world, site, chromium):
    await world.begin(61, 31, session="plain")
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.command(world.bob, "double")
    await world.command(world.alice, "pass")
    page = await sit(chromium, site, world.alice, PHONE)
    await button(page, "Next game").tap()
    await expect(page.locator(".table-status")).to_contain_text("Waiting")
    await expect(page.locator(".table-controls button").nth(1)).to_have_text("End")


@pytest.mark.parametrize("kind", ["team", "chouette"])
async def test_a_sessions_words_are_refused_at_a_group_table(world, site, kind):
    members = [world.alice, world.bob, world.carol]
    await group(world, kind, members)
    for member in members:
        browser = await site.visit(member)
        for word in ("beaver", "next game", "end"):
            assert (await browser.act("typed", text=word))["cause"] != "failed"


@needs_engine
async def test_play_from_here_begins_a_game_at_a_replays_moment(world, site, chromium):
    ended = await blundered(world)
    page = await chromium.page(f"{site.link(world.alice)}&replay={ended}", PHONE)
    await button(page, "Play from here").tap()
    await page.locator(".table").wait_for()
    table = await world.table()
    assert table.is_practice and table.terms.position and not table.terms.rated
