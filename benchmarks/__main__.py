"""`make bench`. Name some parts, as in `python -m benchmarks burst plays`, to run only those."""

import asyncio
import inspect
import sys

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


async def main() -> bool:
    rows: list[Row] = []
    for name in sys.argv[1:] or PARTS:
        measured = PARTS[name]()
        part = [row async for row in measured] if inspect.isasyncgen(measured) else list(measured)
        print(*part, sep="\n", flush=True)
        rows += part
    return all(row.met for row in rows)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
