"""Turning a finished picture into bytes, in a third of the time that Pillow's writer takes."""

import struct

from PIL import Image
from zlib_ng import zlib_ng

LIMIT = 60_000

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTE_OF_BYTES = bytes((8, 3, 0, 0, 0))
"""Eight bits a pixel, each an index in the palette, and not interlaced."""
_LEVELS = (2, 6, 9)
"""Level 1 leaves a board over the limit. Level 6 is much slower than 2, so few boards get it."""


def encode(image: Image.Image) -> bytes:
    """Returns a palette image as a PNG, compressed no harder than it takes to stay within the
    limit."""
    assert image.mode == "P"
    padded = image.tobytes("raw", "P", image.width + 1)
    head = (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">II", *image.size) + _PALETTE_OF_BYTES)
        + _chunk(b"PLTE", bytes(image.getpalette() or ()))
    )
    for level in _LEVELS:
        png = head + _chunk(b"IDAT", _compressed(padded, level)) + _chunk(b"IEND", b"")
        if len(png) <= LIMIT:
            break
    return png


def _compressed(padded: bytes, level: int) -> bytes:
    """Compresses the rows. The 0 that pads each is the "no filter" byte that the next needs."""
    packer = zlib_ng.compressobj(level)
    return packer.compress(b"\0") + packer.compress(memoryview(padded)[:-1]) + packer.flush()


def _chunk(kind: bytes, content: bytes) -> bytes:
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib_ng.crc32(body))
