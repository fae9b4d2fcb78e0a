"""Pages in the system's Chromium. A test that uses one is skipped where it is absent."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Chromium would draw an address bar and start a spare renderer for each window, which costs more
# than our page does. Only the last such list counts, so this one repeats those of Playwright's that
# affect input or would go online.
UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI"),
    *("SpareRendererForSitePerProcess", "PaintHolding", "HttpsUpgrades", "AimEnabled"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch", "MediaRouter"),
]
OPTIONS = [
    f"--disable-features={','.join(UNWANTED)}",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


class Chromium:
    def __init__(self, browser):
        self._browser = browser
        self.errors = []

    async def page(self, link, device=DESKTOP, **options):
        """Opens a link in a browser of its own. Motion is reduced unless a test asks for it."""
        context = await self._browser.new_context(
            **device, **{"reduced_motion": "reduce"} | options
        )
        context.set_default_timeout(60_000)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        await page.goto(link)
        return page


@asynccontextmanager
async def launched():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed: on Debian, `apt install chromium`")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OPTIONS)
        try:
            yield Chromium(browser)
        finally:
            await browser.close()
