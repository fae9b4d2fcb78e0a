"""What must stay in sight on a phone."""

from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from tests.bot.web.chromium import PHONE, PHONE_ON_ITS_SIDE
from tests.bot.web.playing import button, sit
from tests.games import scripted
from tests.marks import needs_engine

SPARE_WIDTH = """(field, words) => {
  const style = getComputedStyle(field, "::placeholder");
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.font = `${style.fontSize} ${style.fontFamily}`;
  const padding = 2 * parseFloat(getComputedStyle(field).paddingLeft);
  return field.clientWidth - padding - pen.measureText(words).width;
}"""


@needs_engine
async def test_the_coachs_card_leaves_the_whole_board_in_sight(world, site, chromium):
    world.use_dice(scripted(31, 42, 65))
    await world.command(world.alice, "practice")
    page = await sit(chromium, site, world.alice, PHONE)
    await button(page, "Got it").tap()
    await page.get_by_label("Type a move").fill("8/5 8/7")
    await page.keyboard.press("Enter")
    await button(page, "Try again").wait_for()
    board = await page.locator(".table-board").bounding_box()
    card = await page.locator(".table-card").bounding_box()
    assert board["y"] + board["height"] <= card["y"]


async def test_the_typing_fields_words_fit_in_every_language(world, site, chromium):
    await world.under_way()
    field = (await sit(chromium, site, world.alice, PHONE_ON_ITS_SIDE)).locator("input")
    for language in LANGUAGES:
        assert await field.evaluate(SPARE_WIDTH, Wording(language).say("page.type_a_move")) >= 0
