"""The links that Discord gives, and how long the sign-ins that they buy last."""

import logging
import shutil

import pytest

from bot.app import sign_ins
from bot.app.startup import open_services
from bot.rules import Position, Roll
from bot.rules.errors import Refusal
from data.storage import files
from tests.bot.discord_ui.tournaments.test_reports import confirmed
from tests.games import scripted


def link_on(message):
    return message.button("Open board").url


async def follow(site, message):
    """Returns a browser that has signed in by a message's link, and the table that it names."""
    browser, link = await site.browser(), link_on(message)
    assert message.ephemeral and await browser.sign_in(link) == 204
    await browser.connect()
    named = link.partition("&table=")[2]
    return browser, named and await browser.open(int(named))


async def opened(world, site, member, channel=None):
    return await follow(site, (await world.command(member, "open", channel)).message)


async def is_signed_in(browser):
    await browser.connect()
    return (await browser.ask("games"))["type"] == "done"


async def visitors(world):
    return await world.db.reader.run("SELECT heard_at, channels FROM visitors")


async def test_with_the_page_off_nothing_leads_to_it(world, monkeypatch):
    monkeypatch.delattr(sign_ins, "note_use")
    monkeypatch.delattr(sign_ins, "note_table")
    assert "BACKGAMMON_WEB_URL" in await world.refused(world.alice, "open")
    assert "/open" not in (await world.command(world.carol, "challenge")).message.text
    await world.begin(61)
    assert not any(button.url for button in (await world.more(world.alice)).buttons)


async def test_open_leads_to_this_channels_table_or_else_the_list(world, site):
    challenge = (await world.command(world.alice, "challenge")).message
    assert "`/open`" in challenge.text
    await world.click(world.bob, challenge, "Accept")
    for member, own in ((world.alice, "white"), (world.bob, "black"), (world.carol, None)):
        assert (await opened(world, site, member))[1]["own"] == own
    browser, table = await opened(world, site, world.admin, world.guild.channel())
    assert not table and len((await browser.ask("games"))["games"]) == 1


@pytest.mark.parametrize("kind", ["challenge", "team", "chouette"])
async def test_every_table_gives_private_links_only(world, site, caplog, kind):
    caplog.set_level(logging.DEBUG, "bot")
    world.use_dice(scripted(61, 31))
    if kind == "challenge":
        await world.begin()
    else:
        options = {"versus": True} if kind == "team" else {}
        lobby = (await world.command(world.alice, kind, **options)).message
        for member in (world.bob, world.carol):
            await world.click(member, lobby, "Join")
        await world.click(world.alice, lobby, "Start")
    for member in (world.alice, world.bob, world.admin):
        _, by_more = await follow(site, await world.more(member))
        _, by_command = await opened(world, site, member)
        assert by_more["id"] == by_command["id"] == (await world.table()).id
    await world.tap(world.alice, await world.more(world.alice), "13 8 Done")
    await world.settled()
    public = [(each.text, each.layout) for each in world.channel.ever if not each.ephemeral]
    assert "key=" not in str(public) + caplog.text


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("roll", [Roll(1, 1), Roll(2, 1)])
async def test_the_link_fits_beside_the_largest_pads(world, site, roll, quick):
    await world.command(world.alice, "settings", quick=quick)
    await world.begin(61, length=5, rated=False)
    await world.arrange(position=Position.from_id("/xcAAMAqDaIsAQ"), roll=roll)
    private = await world.more(world.alice)
    await world.click(world.alice, private, "Undo")
    assert link_on(private)


async def test_each_use_renews_a_sign_in_but_none_revives_one(world, site):
    browser, _ = await opened(world, site, world.carol)
    help_card = (await world.command(world.carol, "help")).message
    await world.settled(days=6)
    await world.click(world.carol, help_card, help_card.buttons[-1])
    await world.settled(days=6)
    await world.command(world.carol, "rules")
    await world.settled(days=7, seconds=-1)
    assert await is_signed_in(browser)

    # The job that erases it has not run yet.
    await world.client.runner.stop()
    world.time.advance(1)
    await world.command(world.carol, "rules")
    assert not await is_signed_in(browser)
    await opened(world, site, world.carol)
    assert not await is_signed_in(browser)


async def test_lapsed_visitors_are_erased_though_they_use_the_page(world, site):
    browser, _ = await opened(world, site, world.alice)
    await world.settled(days=3)
    assert await is_signed_in(browser)
    await opened(world, site, world.bob)
    for days, left in ((3, 2), (1, 1), (3, 0)):
        await world.settled(days=days)
        assert len(await visitors(world)) == left
    assert await world.db.reader.run("SELECT * FROM sign_ins") == []


async def test_uses_that_tell_nothing_new_write_nothing(world, site):
    hall = world.guild.channel("hall")
    await opened(world, site, world.alice)
    before = await visitors(world)
    world.time.advance(sign_ins.RENEW_SECONDS - 1)
    for member in (world.alice, world.bob):
        await world.command(member, "rules", hall)
    assert await visitors(world) == before


async def test_a_command_stores_which_channels_are_lost_and_gained(world, site):
    hall = world.guild.channel("hall")
    await world.begin(61)
    match_id = (await world.table()).id
    carol, _ = await opened(world, site, world.carol, hall)
    unspent = (await world.command(world.carol, "open", hall)).message
    await world.channel.restrict_to(world.alice, world.bob)
    await world.command(world.carol, "rules", hall)
    assert (await carol.open(match_id))["cause"] == "out_of_sight"
    await follow(site, unspent)
    assert (await carol.open(match_id))["cause"] == "out_of_sight"

    await world.channel.restrict_to(world.alice, world.bob, world.carol)
    await world.command(world.carol, "rules", hall)
    assert (await carol.open(match_id))["type"] == "table"


async def test_a_report_without_moves_has_no_board_to_show_a_score_on(world, site):
    await confirmed(world)
    page = await site.visit(world.alice, 1)
    assert [each.get("cause") for each in page.received] == ["no_moves"]


async def test_more_shows_a_private_threads_table_while_it_stays_there(world, site):
    hall, world.channel = world.channel, world.channel.thread(private=True)
    world.channel.member_ids = {world.alice.id, world.bob.id, world.carol.id}
    await world.begin(61)
    match_id = (await world.table()).id
    carol, _ = await opened(world, site, world.carol, hall)
    assert (await carol.open(match_id))["cause"] == "out_of_sight"
    await world.more(world.carol)
    await world.command(world.carol, "rules", hall)
    assert (await carol.open(match_id))["type"] == "table"
    async with world.db.transaction() as db:
        await db.write("UPDATE matches SET channel_id = 5")
    assert (await carol.open(match_id))["cause"] == "out_of_sight"


async def test_a_restored_backup_revives_no_sign_in(world, site, tmp_path):
    secret = site.link(world.alice).partition("key=")[2]
    held = await sign_ins.sign_in(world.services, secret)
    files.back_up(world.path, tmp_path / "copy.db")
    assert await sign_ins.visitor(world.services, *held)
    restored = shutil.copy(tmp_path / "copy.db", tmp_path / "restored.db")
    async with open_services(restored, world.time) as services:
        with pytest.raises(Refusal):
            await sign_ins.visitor(services, *held)
