"""The open challenges in the live board's list of games."""

from tests.bot.web.chromium import PHONE
from tests.bot.web.test_getting_in import link_on, opened


async def test_a_challenge_is_accepted_on_a_phone(world, site, chromium):
    await world.command(world.alice, "challenge", length=5)
    await world.command(world.carol, "challenge")
    page = await chromium.page(link_on((await world.command(world.bob, "open")).message), PHONE)
    offer = page.locator(".games-challenge", has_text="Alice")
    assert "rated 1500" in await offer.inner_text()
    await offer.get_by_role("button", name="Accept").tap()
    await page.wait_for_selector('[data-point="13"]')
    assert (await world.table()).user_ids == (world.alice.id, world.bob.id)
    await world.eventually(lambda: world.pictures)


async def test_a_challenge_out_of_sight_is_neither_listed_nor_accepted(world, site):
    hidden = world.guild.channel()
    await hidden.restrict_to(world.alice, world.carol)
    await world.command(world.alice, "challenge", hidden)
    browser, _ = await opened(world, site, world.bob)
    assert (await browser.ask("games"))["challenges"] == []
    assert (await browser.ask("accept", challenge=1))["cause"] == "out_of_sight"


async def test_a_page_gives_the_game_a_thread_and_tells_a_latecomer(world, site):
    await world.command(world.alice, "challenge")
    await world.command(world.alice, "practice")
    first, _ = await opened(world, site, world.bob)
    second, _ = await opened(world, site, world.carol)
    assert (await first.ask("accept", challenge=1))["go"] == {"table": 1}
    assert (await second.ask("accept", challenge=1))["cause"] == "challenge_taken"
    assert not (await world.table()).match.over
    world.match_id = 1
    assert (await world.table()).place.parent


async def test_a_challenger_who_was_away_presses_ready_on_a_phone(world, site, chromium):
    await world.command(world.alice, "challenge", clock="live")
    world.time.advance(121)
    acceptor, _ = await opened(world, site, world.bob)
    assert (await acceptor.ask("accept", challenge=1))["cause"] == "awaiting_ready"
    assert (await acceptor.ask("games"))["challenges"] == []
    page = await chromium.page(link_on((await world.command(world.alice, "open")).message), PHONE)
    offer = page.locator(".games-challenge", has_text="Bob accepted")
    await offer.get_by_role("button", name="Ready").tap()
    await page.wait_for_selector('[data-point="13"]')
    assert (await world.table()).user_ids == (world.alice.id, world.bob.id)
