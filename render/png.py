"""Turning a finished picture into bytes."""

from io import BytesIO

# Importing the plugin registers it, which spares Pillow from loading its other formats.
from PIL import Image, PngImagePlugin


def encode(image: Image.Image) -> bytes:
    buffer = BytesIO()
    # Higher levels save a few kilobytes for much more time.
    image.save(buffer, PngImagePlugin.PngImageFile.format, compress_level=3)
    return buffer.getvalue()
