"""A holiday on the live board."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.bot.web.chromium import PHONE


async def test_a_holiday_ends_at_a_time_in_the_browsers_zone(world, site, chromium):
    await world.under_way()
    await world.command(world.alice, "holiday", days=7)
    end = datetime.fromtimestamp(world.time() + 7 * 86400, ZoneInfo("Asia/Kathmandu"))
    link = site.link(world.bob, (await world.table()).id)
    page = await chromium.page(link, PHONE, timezone_id="Asia/Kathmandu")
    told = await page.get_by_text("is on holiday until").first.inner_text()
    assert f"{end.day}, {end.year}" in told and f"{end.hour % 12 or 12}:{end:%M}" in told


async def test_a_clock_that_a_holiday_holds_reads_stopped(world, site, chromium):
    await world.under_way()
    mover = (world.alice, world.bob)[(await world.table()).match.actor]
    await world.command(mover, "holiday", days=7)
    page = await chromium.page(site.link(mover, (await world.table()).id), PHONE)
    assert await page.locator('[aria-current="true"] .table-clock').inner_text() == "stopped"
