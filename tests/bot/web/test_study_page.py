from playwright.async_api import expect

from tests.bot.web.chromium import PHONE
from tests.bot.web.test_study import blundered
from tests.games import scripted
from tests.marks import needs_engine


@needs_engine
async def test_a_review_is_opened_and_stepped_through_in_every_way(world, site, chromium):
    page = await chromium.page(site.link(world.alice, await blundered(world)), PHONE)
    await page.get_by_role("button", name="Review", exact=True).tap()
    moment = page.locator(".study-moment")
    await moment.get_by_text("Taking was right").wait_for()
    await expect(moment).to_contain_text("Double, take")
    await expect(page.locator(".study-score")).to_contain_text(["PR", "PR"])

    await page.get_by_role("button", name="Previous error").tap()
    await moment.get_by_text("Rolling was right").wait_for()
    await page.keyboard.press("ArrowLeft")
    await moment.get_by_text("played 4-2").wait_for()

    box = await page.locator(".study-board").bounding_box()
    touch, y = await page.context.new_cdp_session(page), box["y"] + box["height"] / 3
    for kind, xs in (("touchStart", [80]), ("touchMove", [240]), ("touchEnd", [])):
        points = [{"x": x, "y": y} for x in xs]
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await moment.get_by_text("played 3-1").wait_for()

    await expect(page.locator(".board-played")).to_have_count(2)
    await moment.get_by_role("button", name="8/5 6/5").click()
    await expect(page.locator(".board-advised")).to_have_count(2)
    await expect(page.locator(".board-played")).to_have_count(0)

    await page.get_by_role("slider").tap(position={"x": 2, "y": 10})
    await moment.get_by_text("played 6-1").wait_for()
    await page.get_by_role("button", name="Table").click()
    await page.get_by_role("button", name="Rematch").wait_for()


@needs_engine
async def test_a_draft_outlasts_the_coach_and_a_hint(world, site, chromium):
    world.use_dice(scripted(31, 42, 65))
    await world.command(world.alice, "practice")
    page = await chromium.page(site.link(world.alice, (await world.table()).id), PHONE)

    async def press(name):
        await page.get_by_role("button", name=name).tap()

    for _ in range(2):
        await page.locator('[data-point="8"][data-movable]').tap()
    await press("Done")
    await press("Try again")
    await press("More")
    await press("Hint")
    await expect(page.locator(".board-advised")).to_have_count(2)
    await page.keyboard.press("Escape")
    await press("Done")
    await page.get_by_text("8/5 8/7").first.wait_for(state="attached")
