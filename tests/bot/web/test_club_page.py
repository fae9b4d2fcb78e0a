"""A club's page shows anyone what @everyone can view, and nothing that identifies an account."""

import asyncio
import re
import shutil

import aiohttp
import pytest

from bot.app.admin import club_page
from bot.app.startup import open_services
from bot.web.club import pages, views
from data.storage import files
from tests.bot.discord_ui.tournaments.event import Event
from tests.bot.discord_ui.tournaments.test_reports import FILE, confirmed, report
from tests.bot.web.chromium import PHONE
from tests.fake_discord.permissions import INVITED, VIEW_CHANNEL

NOT_HERE = "This is not on the club's page."


class Club:
    def __init__(self, world, session):
        self.world, self.session = world, session

    async def publish(self):
        told = (await self.world.command(self.world.admin, "admin page")).message
        assert told.ephemeral
        self.url = re.search("<(http.*)>", told.text)[1]

    async def get(self, path="", **query):
        async with self.session.get(self.url + path, params=query) as answer:
            await answer.read()
            return answer

    async def read(self, place=""):
        """Returns a view as it is sent, once any older one has lapsed."""
        await self.world.settled(pages.FRESH_SECONDS + 1)
        answer = await self.get("/view", at=place)
        assert answer.status == 200
        return await answer.text()


@pytest.fixture
async def club(world, site, monkeypatch):
    monkeypatch.setattr(pages, "REST", 0)
    async with aiohttp.ClientSession() as session:
        club = Club(world, session)
        await club.publish()
        yield club


@pytest.fixture
def drawn(monkeypatch):
    """Collects the values from which the page's pictures are drawn."""
    pictures, kind_of = [], pages.kind_of
    monkeypatch.setattr(pages, "kind_of", lambda each: pictures.append(each) or kind_of(each))
    return pictures


async def test_with_the_live_board_off_the_command_says_what_the_host_must_do(world):
    assert "BACKGAMMON_WEB_URL" in (await world.command(world.admin, "admin page")).message.text
    assert await world.services.db.reader.value("SELECT count(page_slug) FROM servers") == 0


async def test_a_page_keeps_its_link_until_it_is_turned_off_and_then_is_gone_at_once(world, club):
    first = club.url
    await club.publish()
    page = await club.get()
    assert club.url == first and str(world.guild.id) not in first
    assert "noindex" in page.headers["X-Robots-Tag"] and "noindex" in await page.text()
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    await club.read()
    await world.command(world.admin, "admin page", enabled=False)
    assert [(await club.get(path)).status for path in ("", "/view", "/picture/2")] == [404] * 3
    await club.publish()
    assert club.url != first


async def test_no_view_holds_a_hidden_name_an_id_or_a_secret(world, club, drawn):
    await world.quick_win(world.alice, world.bob)
    event = Event(world)
    event.players = [world.alice, world.bob, world.carol]
    await event.start(4, name=f"Cup <@{world.bob.id}>", format="knockout")
    await event.play_out()
    await world.under_way()
    table = await world.table()
    places = ["", "leaderboard/1", "event/1", "series/1", "match/1", f"match/{table.id}"]
    assert all(["Alice" in await club.read(place) for place in places])
    drawn.clear()
    await world.command(world.alice, "settings", name_on_page=False)
    for place in places:
        view = await club.read(place)
        assert "Anonymous" in view and "Bob" in view and "alice" not in view.lower()
        assert not re.search(r"\d{17}|discord\.com|<@", view)
        assert table.seed.secret.hex() not in view
    assert len(drawn) >= 4 and not re.search(r"alice|\d{17}", repr(drawn).lower())


async def test_what_is_played_in_a_channel_goes_when_it_is_made_private(world, club):
    event = Event(world)
    await event.start(4)
    thread, *players = (await event.open())[0]
    await event.ready(thread, *players)
    assert "match/1" in await club.read() and "match/1" in await club.read("event/1")
    assert "Player" in await club.read("match/1")
    await world.channel.restrict_to(world.guild.role("Club"))
    assert not re.search("Friday|Player", await club.read())
    for place in ("event/1", "match/1", "match/99"):
        assert NOT_HERE in await club.read(place)
        assert (await club.get("/picture/0", at=place)).status == 404


async def test_a_report_is_shown_only_if_confirmed_with_its_moves_in_an_open_channel(world, club):
    await confirmed(world, file=FILE)
    await confirmed(world)
    await report(world, file=FILE)
    assert "Alice" in await club.read("match/1")
    assert NOT_HERE in await club.read("match/2") and NOT_HERE in await club.read("match/3")
    await world.channel.restrict_to(world.guild.role("Club"))
    assert NOT_HERE in await club.read("match/1")


async def test_the_leaderboard_has_ratings_but_no_totals(world, club, drawn):
    await world.quick_win(world.alice, world.bob)
    await world.channel.restrict_to(world.guild.role("Club"))
    view = await club.read("leaderboard/1")
    assert "1510?" in view and not re.search("win|won|loss|lost|opponent", view)
    assert [row.cells for row in drawn[-1].rows] == [("1510?",), ("1490?",)]


async def test_a_private_thread_is_left_out(world, club):
    world.channel = world.channel.thread(private=True)
    world.channel.member_ids = {world.alice.id, world.bob.id}
    await world.under_way()
    assert "Alice" not in await club.read() and NOT_HERE in await club.read("match/1")


async def test_a_series_counts_only_the_events_that_are_open_to_all(world, club):
    event = Event(world)
    await event.start(4, format="knockout")
    await event.play_out()
    assert "series/1" in await club.read() and "Player0" in await club.read("series/1")
    await world.channel.restrict_to(world.guild.role("Club"))
    assert "Friday" not in await club.read() and NOT_HERE in await club.read("series/1")


async def test_a_channel_that_the_bot_cannot_view_is_left_out(world, club):
    await world.under_way()
    assert "match/1" in await club.read()
    world.channel.permissions = INVITED & ~VIEW_CHANNEL
    await world.eventually(lambda: not world.services.open_to_all(world.guild.id)[1])
    assert "Alice" not in await club.read() and NOT_HERE in await club.read("match/1")


async def test_a_restored_backup_has_no_page(world, club, tmp_path):
    slug = club.url.rpartition("/")[2]
    files.back_up(world.path, tmp_path / "copy.db")
    assert await club_page.server_at(world.services, slug) == world.guild.id
    restored = shutil.copy(tmp_path / "copy.db", tmp_path / "restored.db")
    async with open_services(restored, world.time) as services:
        assert await club_page.server_at(services, slug) is None


async def test_a_crowd_shares_one_reading_and_is_refused_past_the_limit(world, club, monkeypatch):
    made, view = [], views.view
    monkeypatch.setattr(views, "view", lambda *asked: made.append(asked) or view(*asked))
    monkeypatch.setattr(pages, "REQUESTS_A_SECOND", 20)
    frozen = world.services.now.steady()
    monkeypatch.setattr(world.services.now, "steady", lambda: frozen)
    answers = await asyncio.gather(*(club.get("/view", at=f"odd{n}") for n in range(25)))
    assert sorted(each.status for each in answers) == [200] * 20 + [429] * 5
    assert len(made) == 1


async def test_a_visitor_follows_a_match_in_the_servers_language(world, club, chromium):
    await world.command(world.admin, "admin language", language="es")
    ann = world.guild.member("<i>Ann</i>")
    await world.begin(61, 31, players=(ann, world.bob))
    page = await chromium.page(club.url, PHONE)
    await page.get_by_role("link", name="<i>Ann</i>").tap()
    await page.get_by_role("link", name="Portada").wait_for()
    before = await page.get_attribute("img", "src")
    await world.command(ann, "move", play="13/7 8/7")
    await world.settled(pages.FRESH_SECONDS + 1)
    await page.locator("code", has_text="13/7 8/7").wait_for()
    assert await page.get_attribute("img", "src") != before
    await world.command(world.admin, "admin page", enabled=False)
    await page.get_by_text("No hay ninguna página").wait_for()
    assert await page.locator("img").count() == 0
