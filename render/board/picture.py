"""A scene as a picture of the board. Safe to call from several threads at once."""

from PIL import Image

from render.board.arrows import draw_arrows
from render.board.band import draw_band
from render.board.captions import draw_captions
from render.board.empty_board import empty_board
from render.board.layout import HEIGHT, WIDTH
from render.board.rails import draw_rails
from render.board.routes import plan_routes
from render.board.stacks import draw_counts, draw_stacks
from render.board.stakes import STAKES_HEIGHT, draw_stakes
from render.drawing.canvas import Canvas
from render.scene import Scene
from render.themes import theme_named


def _paint(scene: Scene) -> Canvas:
    theme = theme_named(scene.theme)
    canvas = Canvas(theme, WIDTH, HEIGHT + STAKES_HEIGHT if scene.stakes else HEIGHT)
    canvas.put(empty_board(theme), 0, 0)
    draw_rails(canvas, theme, scene.home_left, scene.home)
    draw_captions(canvas, theme, scene)
    draw_stacks(canvas, theme, scene)
    draw_arrows(canvas, theme, plan_routes(scene))
    # These come after the arrows, which must hide neither a count nor a die.
    draw_counts(canvas, theme, scene)
    draw_band(canvas, theme, scene)
    if scene.stakes:
        draw_stakes(canvas, theme, scene.stakes)
    return canvas


def compose(scene: Scene) -> Image.Image:
    """Returns the picture, in the theme's palette."""
    return _paint(scene).image


def draw_board(scene: Scene) -> bytes:
    """Returns the picture as a PNG."""
    return _paint(scene).as_png()
