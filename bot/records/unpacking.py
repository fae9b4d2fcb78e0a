"""Unpacks a compressed record, up to a limit."""

import zlib

from bot.records.errors import BadRecord, Location, RecordCause

# A `.xg` file unpacks to 5 kB a turn, so this holds about 3,900 turns.
MAX_UNPACKED_BYTES = 20_000_000
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def unpack(packed: bytes) -> bytes:
    """Returns the first stream in `packed`, once its checksum has held. Raises BadRecord."""
    stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        unpacked = stream.decompress(packed, MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise BadRecord(RecordCause.DAMAGED_FILE, Location()) from None
    if len(unpacked) > MAX_UNPACKED_BYTES:
        raise BadRecord(RecordCause.UNPACKS_TOO_LARGE, Location())
    if not stream.eof:
        raise BadRecord(RecordCause.DAMAGED_FILE, Location())
    return unpacked
