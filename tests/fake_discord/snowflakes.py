"""IDs that carry their time, as Discord's do."""

import itertools
import time
from datetime import UTC, datetime

EPOCH_MS = 1_420_070_400_000
TIME_SHIFT = 22

_counter = itertools.count()
# Messages are ordered by ID, so IDs must rise even if the wall clock is set back.
_wall_offset = time.time() - time.monotonic()


def snowflake(shard=0, shards=1):
    """A new ID, backdated by the few milliseconds that put it on `shard`."""
    ms = int((time.monotonic() + _wall_offset) * 1000) - EPOCH_MS
    ms -= (ms - shard) % shards
    return ms << TIME_SHIFT | next(_counter) % (1 << TIME_SHIFT)


def continue_after(saved_id):
    """Makes new IDs higher than a saved one, even on a machine whose clock is behind."""
    global _wall_offset
    saved_at = ((saved_id >> TIME_SHIFT) + EPOCH_MS) / 1000
    _wall_offset = max(_wall_offset, saved_at + 60 - time.monotonic())


def timestamp(snowflake_id):
    seconds = ((snowflake_id >> TIME_SHIFT) + EPOCH_MS) / 1000
    return datetime.fromtimestamp(seconds, UTC).isoformat()
