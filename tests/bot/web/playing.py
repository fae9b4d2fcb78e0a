"""Plays on the real page as a person would: by touch, by mouse or by keyboard alone."""

from playwright.async_api import expect

from tests.bot.web.chromium import DESKTOP

expect.set_options(timeout=60_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def point(page, number):
    return page.locator(f'[data-point="{number}"]')


def moves(page):
    return page.locator('.table-moves [data-kind="play"]')


async def sit(chromium, site, member, device=DESKTOP, **options):
    """Opens the latest table, and returns the page once it has been drawn."""
    link = site.link(member, (await site.world.table()).id)
    page = await chromium.page(link, device, **options)
    await page.locator(".table").wait_for()
    return page


async def by_touch(target):
    await target.tap()


async def by_mouse(target):
    await target.click()


async def by_keyboard(target):
    for _ in range(40):
        if await target.evaluate("target => target === document.activeElement"):
            return await target.page.keyboard.press("Enter")
        await target.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


async def draft(page, use=by_mouse):
    """Moves the rearmost checker that can move, until the play is whole."""
    movable = page.locator("[data-movable]")
    await movable.first.wait_for()
    while await movable.count():
        await use(movable.first)


async def decide(page, use, match):
    """Makes the decision that this match awaits: a play, or else a roll."""
    if match.roll:
        await draft(page, use)
    last = button(page, "Done" if match.roll else "Roll")
    await expect(last).to_be_enabled()
    await use(last)
