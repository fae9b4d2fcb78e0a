"""Turns a finished picture into a PNG. Pillow's own writer takes several times as long."""

import struct
from collections.abc import Callable
from functools import partial

from isal import isal_zlib
from PIL import Image
from zlib_ng import zlib_ng

LIMIT = 60_000

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTE_OF_BYTES = bytes((8, 3, 0, 0, 0))
"""Eight bits a pixel, each an index in the palette, and not interlaced."""
_COMPRESSORS: tuple[Callable[[bytes | memoryview], bytes], ...] = (
    isal_zlib.compress,
    *(partial(zlib_ng.compress, level=level) for level in (2, 6, 9)),
)
"""ISA-L is twice as fast as zlib-ng, and leaves all but the busiest boards within the limit."""


def encode(image: Image.Image) -> bytes:
    """Returns a palette image as a PNG."""
    # Cropping past the left edge starts each row with a 0.
    return encode_rows(image, image.crop((-1, 0, *image.size)).tobytes())


def encode_rows(image: Image.Image, rows: bytes | memoryview) -> bytes:
    """Returns a palette image as a PNG, given its rows, each after a 0 that means "no filter".

    They are compressed no harder than it takes to stay within the limit.
    """
    assert image.mode == "P"
    head = (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">II", *image.size) + _PALETTE_OF_BYTES)
        + _chunk(b"PLTE", bytes(image.getpalette() or ()))
    )
    for compress in _COMPRESSORS:
        png = head + _chunk(b"IDAT", compress(rows)) + _chunk(b"IEND", b"")
        if len(png) <= LIMIT:
            break
    return png


def _chunk(kind: bytes, content: bytes) -> bytes:
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", isal_zlib.crc32(body))
