"""A game as a GIF: one board for each turn, at half size."""

from dataclasses import dataclass
from io import BytesIO

from PIL import GifImagePlugin, Image

from render.board.picture import compose
from render.scene import Scene

MOST_FRAMES = 120
FRAME_MS = 900
LAST_FRAME_MS = 4000


@dataclass(frozen=True, slots=True)
class Animation:
    scenes: tuple[Scene, ...]


def draw_animation(animation: Animation) -> bytes:
    first, *rest = map(_frame, animation.scenes)
    buffer = BytesIO()
    first.save(
        buffer,
        GifImagePlugin.GifImageFile.format,
        save_all=True,
        append_images=rest,
        duration=[FRAME_MS] * len(rest) + [LAST_FRAME_MS],
        loop=0,
        optimize=False,
    )
    return buffer.getvalue()


def _frame(scene: Scene) -> Image.Image:
    board = compose(scene)
    return board.convert("RGB").reduce(2).quantize(palette=board, dither=Image.Dither.NONE)
