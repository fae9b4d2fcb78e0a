"""Turning a finished picture into bytes."""

from io import BytesIO

# Importing the plugin registers it, which spares Pillow from loading its other formats.
from PIL import Image, PngImagePlugin

LIMIT = 60_000
_LEVELS = (3, 6, 9)
"""Level 6 saves a sixth of the bytes in over twice the time, so only a crowded board gets it."""


def encode(image: Image.Image) -> bytes:
    """A PNG, compressed no harder than it takes to stay within the limit."""
    for level in _LEVELS:
        buffer = BytesIO()
        image.save(buffer, PngImagePlugin.PngImageFile.format, compress_level=level)
        if buffer.tell() <= LIMIT:
            break
    return buffer.getvalue()
