"""A scene as a picture of the board. Safe to call from several threads at once."""

from PIL import Image

from render.arrows import draw_arrows
from render.band import draw_band
from render.captions import draw_captions
from render.png import encode
from render.rails import draw_rails
from render.routes import plan_routes
from render.scene import Scene
from render.stacks import draw_counts, draw_stacks
from render.table import empty_board
from render.themes import theme_named

__all__ = ["compose", "draw_board", "encode"]


def compose(scene: Scene) -> Image.Image:
    """The picture, in the theme's palette."""
    theme = theme_named(scene.theme)
    plan = plan_routes(scene)
    canvas = empty_board(theme).copy()
    draw_rails(canvas, theme, scene.home_left, scene.home)
    draw_captions(canvas, theme, scene)
    draw_stacks(canvas, theme, scene)
    draw_arrows(canvas, theme, plan)
    # These come after the arrows, which must hide neither a count nor a die.
    draw_counts(canvas, theme, scene)
    draw_band(canvas, theme, scene)
    return canvas


def draw_board(scene: Scene) -> bytes:
    """The picture as a PNG."""
    return encode(compose(scene))
