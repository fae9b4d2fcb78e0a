from io import BytesIO
from random import Random

import pytest
from PIL import Image

from render.drawing import png


def picture(width, height):
    random = Random(1)
    image = Image.frombytes("P", (width, height), bytes(random.choices(range(5), k=width * height)))
    image.putpalette(random.randbytes(15))
    return image


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (600, 600)])
def test_pillow_reads_back_the_same_picture(size):
    image = picture(*size)
    written = png.encode(image)
    Image.open(BytesIO(written)).verify()
    read = Image.open(BytesIO(written))
    assert read.size == size
    assert read.convert("RGB").tobytes() == image.convert("RGB").tobytes()


def test_a_picture_over_the_limit_is_compressed_harder(monkeypatch):
    image = picture(200, 200)
    quick = len(png.encode(image))
    monkeypatch.setattr(png, "LIMIT", quick - 1)
    assert len(png.encode(image)) < quick
