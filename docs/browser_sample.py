"""The picture of `play --browser`. It needs Debian's `chromium`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.app.startup import open_services
from bot.cli.browser import Wishes, link_for, serving_locally
from bot.presenter.wording import Wording
from tests.bot.web.chromium import launched
from tests.bot.web.visiting import free_port


async def draw_start_screen(path: Path) -> None:
    with TemporaryDirectory() as folder:
        async with (
            open_services(Path(folder, "games.db")) as services,
            serving_locally(services, Wording(), free_port()),
            launched() as chromium,
        ):
            page = await chromium.page(await link_for(services, Wording(), Wishes("en")))
            await page.get_by_role("button", name="Play", exact=True).wait_for()
            shot = Image.open(BytesIO(await page.locator(".start").screenshot()))
    shot.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
