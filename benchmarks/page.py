"""The live board's page in Chromium: what a step costs a slow phone, and the first load's size."""

from collections.abc import AsyncIterator
from statistics import median, quantiles

from playwright.async_api import Page

from benchmarks.rows import Row
from bot.rules.dice import Roll
from bot.rules.position import Position, side
from docs.samples import sample_world
from tests.bot.web.chromium import PHONE, launched
from tests.bot.web.lone_board import START
from tests.bot.web.visiting import Site

FRAME_MS = 1000 / 60
MOST_KB = 150
ROUNDS = 4
BLOTS = dict.fromkeys([23, 22, 21, 20, 18, 16, 15, 14, 11, 10, 9, 8, 7, 5, 4], 1)
TURNS = [
    (Roll(3, 1), START, [8, 6]),
    (Roll(4, 4), START, [13, 13, 24, 24]),
    # This has one of the largest graphs, and the first tap searches it for a way to make a point.
    (Roll(1, 1), BLOTS, [3, 23]),
]

# Notes the main thread's time for each tap: its handlers, and then the whole of the next frame.
# The wait for that frame to begin is left out, since no page can shorten it.
WATCH = """() => {
  window.costs = [];
  const places = [...document.querySelectorAll("[data-point]")];
  const names = () => places.map((place) => place.ariaLabel).join();
  let began, before;
  const begin = () => { before = names(); began = performance.now(); };
  const end = ({ type, target }) => {
    // A place acts on release, and Undo on the click that follows.
    if (places.includes(target) === (type === "click")) return;
    const [handled, was] = [performance.now() - began, before];
    costs.push(new Promise((resolve) => requestAnimationFrame(() => {
      const isDrawn = names() !== was;
      const frame = performance.now();
      const note = () => resolve(isDrawn ? handled + performance.now() - frame : Infinity);
      scheduler.postTask(note, { priority: "user-blocking" });
    })));
  };
  for (const type of ["pointerup", "click"]) {
    addEventListener(type, begin, true);
    addEventListener(type, end);
  }
}"""
LOADED = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


async def measure() -> AsyncIterator[Row]:
    costs: list[float] = []
    async with sample_world() as world, launched() as chromium:
        site = Site(world)
        await site.start()
        await world.begin(61)
        for roll, own, taps in TURNS:
            await world.arrange(position=Position(side(own), side(START)), roll=roll)
            link = site.link(world.alice, (await world.table()).id)
            page = await chromium.page(link, PHONE, reduced_motion="no-preference")
            await page.locator("[data-point][data-movable]").first.wait_for()
            loaded = await page.evaluate(LOADED)
            costs += await _steps_and_undos(page, taps)
            await page.close()
        await site.close()
    name = "A step or an undo, 4× slowed, beside a frame"
    yield Row(f"{name}: median", median(costs), FRAME_MS, "ms", at_most=1)
    yield Row(f"{name}: 95 in 100", quantiles(costs, n=20)[-1], FRAME_MS, "ms", at_most=1)
    yield Row("The first load, compressed", loaded / 1000, MOST_KB, "KB", at_most=1)


async def _steps_and_undos(page: Page, taps: list[int]) -> list[float]:
    """Makes a play and takes it back, several times, and returns the milliseconds of each tap."""
    places = [page.locator(f'[data-point="{point}"]') for point in taps]
    undo = page.get_by_role("button", name="Undo")
    await page.evaluate(WATCH)
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    for _ in range(ROUNDS):
        for place in places:
            await place.tap()
        while await undo.is_enabled():
            await undo.tap()
    if requests:
        raise AssertionError(f"Steps and undos made requests: {requests}")
    costs: list[float] = await page.evaluate("Promise.all(costs)")
    return costs
