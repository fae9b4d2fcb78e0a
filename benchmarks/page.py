"""The live board's page in Chromium: what a step costs a slow phone, and the first load's size."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median, quantiles

from benchmarks.rows import Row
from bot.web.files import page_files
from docs.samples import sample_world
from tests.bot.web.chromium import PHONE, launched
from tests.bot.web.lone_board import START, LoneBoard
from tests.bot.web.visiting import Site

FRAME_MS = 1000 / 60
MOST_KB = 150
ROUNDS = 6
TURNS = [
    (31, START, [8, 6]),
    (44, START, [13, 13, 24, 24]),
    # This has one of the largest graphs, and each tap searches it for a way to make a point.
    (11, dict.fromkeys([23, 22, 21, 20, 18, 16, 15, 14, 11, 10, 9, 8, 7, 5, 4], 1), [3, 23]),
]

# Notes the main thread's time for each tap: its handlers, and then the whole of the next frame.
# The wait for that frame to begin is left out, since no page can shorten it.
WATCH = """() => {
  window.costs = [];
  const places = [...document.querySelectorAll("[data-point]")];
  const names = () => places.map((place) => place.ariaLabel).join();
  let began, before;
  addEventListener("pointerup", () => { before = names(); began = performance.now(); }, true);
  addEventListener("pointerup", () => {
    const handled = performance.now() - began;
    costs.push(new Promise((resolve) => requestAnimationFrame(() => {
      const isDrawn = names() !== before;
      const frame = performance.now();
      const note = () => resolve(isDrawn ? handled + performance.now() - frame : Infinity);
      scheduler.postTask(note, { priority: "user-blocking" });
    })));
  });
}"""


async def measure() -> AsyncIterator[Row]:
    costs, requests = await _steps_and_undos()
    name = "A step or an undo, 4× slowed, beside a frame"
    yield Row(f"{name}: median", median(costs), FRAME_MS, "ms", at_most=1)
    yield Row(f"{name}: 95 in 100", quantiles(costs, n=20)[-1], FRAME_MS, "ms", at_most=1)
    if requests:
        raise SystemExit(f"MISSED: steps and undos made requests: {requests}")
    yield Row("The first load, compressed", _first_load() / 1000, MOST_KB, "KB", at_most=1)


async def _steps_and_undos() -> tuple[list[float], list[str]]:
    async with sample_world() as world, launched() as chromium:
        site = Site(world)
        await site.start()
        board = await LoneBoard.open(chromium, site, PHONE, reduced_motion="no-preference")
        page = board.page
        await page.evaluate(WATCH)
        session = await page.context.new_cdp_session(page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        requests: list[str] = []
        page.on("request", lambda request: requests.append(request.url))
        for roll, own, taps in TURNS * ROUNDS:
            await board.show(roll, own)
            await asyncio.sleep(0.3)
            for point in taps:
                await _tap(board, point)
            for _ in await board.told("steps"):
                await _tap(board, "undo")
        costs = await page.evaluate("Promise.all(costs)")
        await site.close()
    return costs, requests


async def _tap(board: LoneBoard, target: int | str) -> None:
    """Taps are a tenth of a second apart, so each comes while a checker is still sliding."""
    await board.page.touchscreen.tap(*await board.centre(target))
    await asyncio.sleep(0.1)


def _first_load() -> int:
    """Returns the bytes of every screen's files, and of the language with the most."""
    sizes = {name: len(file.compressed) for name, file in page_files().items()}
    words = [size for name, size in sizes.items() if name.startswith("words/")]
    return sum(sizes.values()) - sum(words) + max(words)
