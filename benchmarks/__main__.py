"""`make bench`. Name some parts, as in `python -m benchmarks burst plays`, to run only those."""

import asyncio
import inspect
import sys
import traceback
from collections.abc import AsyncIterator, Iterable

from benchmarks import (
    flood,
    heights,
    live_board,
    load,
    night,
    page,
    pictures,
    plays,
    swiss,
    turn_costs,
)
from benchmarks.rows import Row

PARTS = {
    "pictures": pictures.measure,
    "heights": heights.measure,
    "plays": plays.measure,
    "move": load.one_move,
    "throughput": load.throughput,
    "processor": turn_costs.processor_time,
    "requests": turn_costs.counted_requests,
    "large": load.large_server,
    "void": load.voiding,
    "burst": load.burst,
    "flood": flood.measure,
    "swiss": swiss.measure,
    "night": night.measure,
    "page": page.measure,
    "relay": live_board.relay,
    "pages": live_board.many_pages,
    "off": live_board.page_off,
    "open": load.many_open,
    "endurance": load.endurance,
}


async def _rows(name: str) -> AsyncIterator[Row]:
    measured = PARTS[name]()
    if inspect.isasyncgen(measured):
        async for row in measured:
            yield row
    else:
        for row in measured:
            yield row


async def _passes(name: str) -> bool:
    """Prints a part's rows. One that crashes has failed, and leaves the others to run."""
    met = True
    try:
        async for row in _rows(name):
            print(row, flush=True)
            met &= row.met
    except (Exception, SystemExit):
        traceback.print_exc()
        print(f"{name}: CRASHED", flush=True)
        return False
    return met


async def main(names: Iterable[str]) -> list[str]:
    """Returns the parts that missed a target or crashed."""
    return [name for name in names if not await _passes(name)]


if __name__ == "__main__":
    if failed := asyncio.run(main(sys.argv[1:] or PARTS)):
        sys.exit(f"Failed: {', '.join(failed)}")
