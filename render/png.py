"""Turning a finished picture into bytes."""

from io import BytesIO

# Importing the plugin registers it, which spares Pillow from loading its other formats.
from PIL import Image, PngImagePlugin

LIMIT = 60_000
_LEVELS = (2, 6, 9)
"""Level 2 is as fast as 1 and smaller. Level 6 takes twice as long, so few boards get it."""


def encode(image: Image.Image) -> bytes:
    """A PNG, compressed no harder than it takes to stay within the limit."""
    for level in _LEVELS:
        buffer = BytesIO()
        image.save(buffer, PngImagePlugin.PngImageFile.format, compress_level=level)
        if buffer.tell() <= LIMIT:
            break
    return buffer.getvalue()
