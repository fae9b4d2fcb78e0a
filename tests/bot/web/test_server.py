"""Who is let in, and who gets nothing."""

import logging

import aiohttp
import pytest
from yarl import URL

from bot.app.core.places import Shards
from bot.app.sign_ins import LINK_SECONDS
from bot.web.address import Address
from bot.web.server import serving
from bot.web.sockets import SIGNED_OUT
from tests.bot.web.visiting import Site


async def is_turned_away(browser):
    """The socket gives one refusal, and closes for good."""
    refusal = await browser.next("refused", "table")
    closed = await browser.next("table") is None
    return (refusal["cause"], closed, browser.socket.close_code) == ("signed_out", True, SIGNED_OUT)


async def gets_nothing(browser):
    await browser.connect()
    return await is_turned_away(browser)


def cookies(browser):
    return {each.key: each.value for each in browser.session.cookie_jar}


async def forget(world, member):
    question = (await world.command(member, "forget")).message
    await world.click(member, question, question.buttons[0])


async def test_a_link_is_good_once_and_for_ten_minutes(world, site):
    first, second = await site.browser(), await site.browser()
    link, late = site.link(world.alice), site.link(world.alice)
    world.time.advance(LINK_SECONDS - 1)
    assert [await each.sign_in(link) for each in (first, second)] == [204, 410]
    world.time.advance(1)
    assert await second.sign_in(late) == 410
    assert await gets_nothing(second)


async def test_a_stranger_never_waits_for_the_write_lock(world, site):
    browser = await site.browser()
    made_up = {f"backgammon-{world.guild.id}": "made-up"}
    async with world.db.transaction():
        assert await browser.sign_in("/#key=made-up") == 410
        answer = await browser.session.post(f"{site.address}/sign-out", cookies=made_up)
        assert answer.status == 204


@pytest.mark.parametrize("origin", ["https://other.example", "null", "", "{}.other.example"])
async def test_another_origin_gets_nothing(world, site, origin):
    await world.begin(61)
    alice, link = await site.visit(world.alice), site.link(world.bob)
    headers = {"Origin": origin.format(site.address.origin)}
    assert await alice.sign_in(link, headers=headers) == 403
    assert (await alice.session.post(f"{site.address}/sign-out", headers=headers)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await alice.connect(headers=headers)
    assert (await alice.ask("games"))["games"]
    assert await (await site.browser()).sign_in(link) == 204


async def test_another_servers_sign_in_gets_nothing(world, site):
    await world.begin(61)
    match_id, other = (await world.table()).id, world.fake.guild()
    browser = await site.browser()
    await browser.sign_in(site.link(world.alice, match_id, other.channel()))
    await browser.connect()
    assert await browser.open(match_id) == await browser.open(match_id + 1)
    assert (await browser.ask("games"))["games"] == []
    assert [each["type"] for each in browser.received] == ["refused", "refused", "done"]

    renamed = await site.browser()
    (secret,) = cookies(browser).values()
    renamed.session.cookie_jar.update_cookies({f"backgammon-{world.guild.id}": secret})
    assert await gets_nothing(renamed)


async def test_a_private_channels_table_is_not_shown(world, site):
    hall = world.guild.channel("hall")
    await world.channel.restrict_to(world.alice, world.bob)
    await world.begin(61)
    table, carol = await world.table(), await site.browser()
    await carol.sign_in(site.link(world.carol, table.id, hall))
    await carol.connect()
    assert (await carol.open(table.id))["cause"] == "out_of_sight"
    assert (await carol.ask("games"))["games"] == []
    assert "Alice" not in str(carol.received)


async def test_a_forgotten_persons_pages_close_and_their_links_die(world, site):
    await world.begin(61)
    watching, listing = await site.visit(world.carol), await site.visit(world.carol)
    await listing.ask("open", table=None)
    bob, links = await site.visit(world.bob), [site.link(m) for m in (world.carol, world.admin)]
    for member in (world.carol, world.admin):
        await forget(world, member)
    assert await is_turned_away(watching) and await is_turned_away(listing)
    assert [await watching.sign_in(link) for link in links] == [410, 410]
    await world.command(world.carol, "settings", quick=True)
    assert await gets_nothing(watching)
    assert (await bob.ask("games"))["games"]


async def test_signing_out_ends_that_browsers_sign_in_alone(world, site):
    await world.begin(61)
    leaving, staying = await site.visit(world.alice), await site.visit(world.alice)
    held = cookies(leaving)
    await leaving.session.post(f"{site.address}/sign-out")
    assert await is_turned_away(leaving) and cookies(leaving) == {}
    leaving.session.cookie_jar.update_cookies(held)
    assert await gets_nothing(leaving)
    assert (await staying.ask("games"))["games"]

    await staying.session.post(f"{site.address}/sign-out")
    assert await world.db.reader.run("SELECT * FROM visitors") == []


async def test_a_new_link_replaces_the_cookie_and_other_tabs_come_back(world, site):
    await world.begin(61)
    alice, copy = await site.visit(world.alice), await site.browser()
    copy.session.cookie_jar.update_cookies(cookies(alice))
    await alice.sign_in(site.link(world.alice))
    assert await alice.next("refused") is None
    assert alice.socket.close_code == aiohttp.WSCloseCode.GOING_AWAY
    await alice.connect()
    assert (await alice.ask("games"))["games"]
    assert await gets_nothing(copy)


async def test_a_process_honours_only_its_own_shards_sign_ins(world, site):
    await world.begin(61)
    alice = await site.visit(world.alice)
    await site.stop()
    other_shard = Shards(2, (1 - (world.guild.id >> 22) % 2,))
    async with serving(world.services, site.address, other_shard.have):
        assert await gets_nothing(alice)


@pytest.mark.parametrize(("path", "prefix"), [("", "__Host-"), ("/board", "__Secure-")])
async def test_the_cookie_and_headers_behind_https(world, path, prefix):
    site = Site(world)
    local, public = site.address, "https://bg.example.com"
    async with serving(world.services, Address(URL(public + path), local.host, local.port)):
        secret = site.link(world.alice).partition("key=")[2]
        asking = aiohttp.request(
            "POST", f"{local}/sign-in", data=secret, headers={"Origin": public}
        )
        async with asking as answer:
            headers, cookie = answer.headers, answer.cookies[f"{prefix}backgammon-{world.guild.id}"]
    flags = [cookie[name] for name in ("secure", "httponly", "samesite", "path", "domain")]
    assert flags == [True, True, "Strict", f"{path}/", ""]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "max-age" in headers["Strict-Transport-Security"]
    stored = "\n".join(map(str, await world.db.reader.run("SELECT * FROM sign_ins")))
    assert stored and cookie.value not in stored


async def test_an_unreadable_request_puts_no_cookie_or_address_in_the_log(site, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    headers = {"Cookie": "backgammon-1=secret" + "x" * 9000}
    async with aiohttp.request("GET", f"{site.address}/", headers=headers) as answer:
        assert answer.status == 400
    assert "secret" not in caplog.text and "127.0.0.1" not in caplog.text
