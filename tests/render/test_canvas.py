"""The quick ways of painting give the same pixels as Pillow's ordinary ones."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from render.drawing.canvas import Canvas
from render.drawing.font_files import NOTO_SANS
from render.drawing.fonts import Style, line_mask
from render.drawing.palette import quantise
from render.themes import THEMES

SIZE = (90, 70)


def noise(random, mode, size):
    return Image.frombytes(mode, size, random.randbytes(size[0] * size[1] * len(mode)))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_tiles_and_sprites_anywhere_even_over_the_edges(theme):
    random = Random(1)
    canvas, expected = Canvas(theme, *SIZE), quantise(noise(random, "RGB", SIZE), theme)
    canvas.put(expected, 0, 0)
    for _ in range(200):
        size = random.randint(1, 40), random.randint(1, 40)
        corner = random.randint(-20, SIZE[0]), random.randint(-20, SIZE[1])
        if random.random() < 0.5:
            sprite = noise(random, "RGBA", size)
            canvas.stamp(sprite, *corner)
            blended = expected.convert("RGB")
            blended.paste(sprite, corner, sprite)
            expected = quantise(blended, theme)
        else:
            tile = quantise(noise(random, "RGB", size), theme)
            mask = random.choice([None, noise(random, "L", size).convert("1")])
            canvas.put(tile, *corner, mask)
            expected.paste(tile, corner, mask)
        written = Image.open(BytesIO(canvas.as_png()))
        assert written.convert("RGB").tobytes() == expected.convert("RGB").tobytes()


@pytest.mark.parametrize("style", [Style(38), Style(43, 600, 75), Style(27, 700, 85)])
def test_a_line_of_kept_glyphs_is_the_line_drawn_whole(style):
    random = Random(1)
    font = ImageFont.truetype(NOTO_SANS, style.size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([style.weight, style.stretch])
    for _ in range(60):
        text = "".join(random.choices("AVTWafijy 167.,/_×…éñЖλ\u0301", k=random.randint(0, 12)))
        mask = line_mask(text, style, 1000)
        expected = Image.new("L", (int(font.getlength(text)) + 2, mask.height))
        baseline = round((mask.height + style.size * 0.714) / 2)
        ImageDraw.Draw(expected).text((1, baseline), text, 255, font, anchor="ls")
        assert (mask.size, mask.tobytes()) == (expected.size, expected.tobytes()), text
