"""A scene as a picture of the board. Safe to call from several threads at once."""

from queue import Empty, LifoQueue

from PIL import Image

from render.board.arrows import draw_arrows
from render.board.band import draw_band
from render.board.captions import draw_captions
from render.board.empty_board import empty_board
from render.board.rails import draw_rails
from render.board.routes import plan_routes
from render.board.stacks import draw_counts, draw_stacks
from render.board.stakes import with_stakes_below
from render.drawing.png import encode
from render.scene import Scene
from render.themes import theme_named

# A fresh canvas is a megabyte that the system has to map and clear, so each is used again.
_canvases: LifoQueue[Image.Image] = LifoQueue()


def compose(scene: Scene, canvas: Image.Image | None = None) -> Image.Image:
    """The picture, in the theme's palette. A `canvas` from an earlier call is painted over."""
    theme = theme_named(scene.theme)
    plan = plan_routes(scene)
    empty = empty_board(theme)
    if canvas is None:
        canvas = empty.copy()
    else:
        if canvas.palette and empty.palette and canvas.palette.palette != empty.palette.palette:
            canvas.putpalette(empty.palette)
        canvas.paste(empty)
    draw_rails(canvas, theme, scene.home_left, scene.home)
    draw_captions(canvas, theme, scene)
    draw_stacks(canvas, theme, scene)
    draw_arrows(canvas, theme, plan)
    # These come after the arrows, which must hide neither a count nor a die.
    draw_counts(canvas, theme, scene)
    draw_band(canvas, theme, scene)
    return with_stakes_below(canvas, theme, scene.stakes) if scene.stakes else canvas


def draw_board(scene: Scene) -> bytes:
    """The picture as a PNG."""
    if scene.stakes:
        return encode(compose(scene))  # It is taller than the canvas that is kept.
    try:
        spare = _canvases.get_nowait()
    except Empty:
        spare = None
    canvas = compose(scene, spare)
    png = encode(canvas)
    _canvases.put(canvas)
    return png
