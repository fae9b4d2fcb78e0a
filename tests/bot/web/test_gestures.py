"""The board's gestures in Chromium. Starting it is slow, so each test tries many of them."""

from tests.bot.web.chromium import PHONE, PHONE_ON_ITS_SIDE
from tests.bot.web.lone_board import START, LoneBoard

BLOT_ON_THE_SEVEN = {24: 1, 18: 1, 13: 5, 8: 3, 6: 5}
BLOT_ON_THE_FIVE = {24: 1, 20: 1, 13: 5, 8: 3, 6: 5}
RACE = {6: 5}

TAPS = [
    # The roll, each side's checkers, the taps, and the draft that they give.
    (31, START, START, [8, 6], "8/5 6/5"),
    (31, START, START, ["dice", 8, 8], "8/7 8/5"),
    (65, START, START, ["dice", 24], "24/18"),
    (61, START, START, [7], "13/7 8/7"),
    (31, START, BLOT_ON_THE_FIVE, [5], "8/5* 6/5"),
    (44, START, START, [5], "13/9 13/9 9/5 9/5"),
    (33, START, START, [5, 3], "8/5 8/5 6/3 6/3"),
    (22, {25: 2, 6: 5}, START, [21], "25/23 25/23 23/21 23/21"),
    (62, START, START, [7, 12, "off", "bar"], ""),
    (63, {25: 1, 6: 5}, START, [6, "bar"], "25/22"),
    (31, {8: 1, 5: 1}, {23: 2, 21: 2}, [5], "8/5"),
    (52, {6: 3, 5: 2, 2: 4}, RACE, ["off"], "5/0 2/0"),
    (61, {7: 1, 6: 2}, RACE, ["off"], "7/1 1/0"),
    (22, {4: 3, 2: 1}, RACE, ["off"], "4/2 2/0 2/0"),
]

DRAGS = [
    # The roll, each side's checkers, from, to, the places that are marked, and the draft.
    (31, START, START, 8, 7, {7, 5, 4}, "8/7"),
    (65, START, START, 24, 13, {18, 13}, "24/18 18/13"),
    (63, START, BLOT_ON_THE_SEVEN, 13, 4, {10, 7, 4}, "13/10 10/4"),
    (63, START, BLOT_ON_THE_SEVEN, 13, 7, {10, 7, 4}, "13/7*"),
    (22, START, START, 13, 7, {11, 9, 7, 5}, "13/11 11/9 9/7"),
    (31, START, START, 8, 6, {7, 5, 4}, ""),
    (63, {25: 1, 6: 5}, START, "bar", 16, {22, 16}, "25/22 22/16"),
    (61, {3: 2}, RACE, 3, "off", {2, "off"}, "3/0"),
]


async def marked(board, mark):
    script = "(places) => places.map((place) => place.dataset.point)"
    points = await board.page.locator(f"[data-point][data-{mark}]").evaluate_all(script)
    return {int(point) if point.isdigit() else point for point in points}


async def dice_states(board):
    script = "(dice) => dice.map((die) => `${die.dataset.value} ${die.dataset.state ?? ''}`.trim())"
    return await board.dice.locator("[data-value]").evaluate_all(script)


async def checkers_on(board, point):
    """Counts the checkers that are drawn inside a place, wherever the board believes them to be."""
    return await board.place(point).evaluate("""(place) => {
      const { left, right, top, bottom } = place.getBoundingClientRect();
      return [...document.querySelectorAll(".board-checker")]
        .map((checker) => checker.getBoundingClientRect())
        .map((box) => [box.x + box.width / 2, box.y + box.height / 2])
        .filter(([x, y]) => x > left && x < right && y > top && y < bottom).length;
    }""")


async def touch(session, type, *spots):
    points = [{"x": x, "y": y} for x, y in spots]
    await session.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})


async def test_by_touch(site, chromium):
    board = await LoneBoard.open(chromium, site, PHONE)
    for roll, own, other, taps, play in TAPS:
        await board.show(roll, own, other)
        for tap in taps:
            await board.page.touchscreen.tap(*await board.centre(tap))
        assert await board.play() == play, (roll, taps)

    await board.show(61)
    assert await marked(board, "movable") == {24, 13, 8, 6}
    assert await dice_states(board) == ["6 next", "1"]
    await board.page.get_by_text("Tap the dice to swap them").tap()
    await board.place(8).tap()
    await board.dice.tap()
    assert await dice_states(board) == ["1 used", "6 next"]

    session = await board.page.context.new_cdp_session(board.page)
    for ending, play in (("touchCancel", "8/7"), ("touchEnd", "8/7 13/7")):
        await touch(session, "touchStart", await board.centre(13))
        await touch(session, "touchMove", await board.centre(7))
        await touch(session, ending)
        assert await board.play() == play
    assert (await checkers_on(board, 7), await board.told("done")) == (2, 0)
    assert await board.page.get_by_text("Tap the dice to finish").is_visible()
    await board.dice.tap()
    assert await board.told("done") == 1

    await board.page.touchscreen.tap(*await board.centre("undo"))
    assert (await board.play(), await checkers_on(board, 13)) == ("8/7", 5)
    await board.show(None)
    await board.dice.tap()
    assert await board.told("rolls") == 1


async def test_by_mouse(site, chromium):
    board = await LoneBoard.open(chromium, site)
    mouse = board.page.mouse
    for roll, own, other, start, end, marks, play in DRAGS:
        await board.show(roll, own, other, home_left=roll == 63)
        before = await checkers_on(board, start)
        await mouse.move(*await board.centre(start))
        await mouse.down()
        await mouse.move(*await board.centre(end))
        assert await marked(board, "destination") == marks
        await mouse.up()
        assert await board.play() == play
        assert await checkers_on(board, start) == before - bool(play)
        assert not await marked(board, "destination")

    await board.show(31)
    x, y = await board.centre(8)
    for way, play in (([(x + 200, y), (x, y)], ""), ([(x + 3, y + 12)], "8/5")):
        await mouse.move(x, y)
        await mouse.down()
        for spot in way:
            await mouse.move(*spot)
        await mouse.up()
        assert await board.play() == play, "A change of mind is no tap, and a slip is one."

    await board.show(42)
    await board.place(8).click(button="right")
    assert await board.play() == "8/6"


async def test_by_keyboard(site, chromium):
    board = await LoneBoard.open(chromium, site)

    async def press(*keys):
        for key in keys:
            await board.page.keyboard.press(key)
        return await board.page.evaluate("document.activeElement.ariaLabel")

    await board.show(31, START, BLOT_ON_THE_FIVE)
    assert await board.page.locator("[role=button][data-point][tabindex]").count() == 26
    assert await press("Tab") == "Point 24: 2 white checkers, can move"
    assert await press("ArrowRight") == "Borne off: no checkers"
    assert await press("ArrowLeft", "ArrowDown") == "Point 1: 1 black checker"
    assert await press(*["ArrowLeft"] * 4, "Space") == "Point 5: 2 white checkers"
    assert await press("ArrowLeft", "ArrowLeft") == "Bar: 1 black checker"
    assert await press("ArrowLeft") == "Point 7: no checkers"
    assert await press("Tab", "Enter") == "Pick up the dice to end your turn"
    assert (await board.play(), await board.told("done")) == ("8/5* 6/5", 1)

    await board.show(52)
    assert await press("Enter") == "Dice: 2, 5. Swap them"
    await board.place(13).press("Shift+Enter")
    # A screen reader's click comes with no pointer.
    await board.place(13).dispatch_event("click")
    assert await board.play() == "13/8 13/11"


async def test_the_board_turns_and_mirrors(site, chromium):
    board = await LoneBoard.open(chromium, site, PHONE)
    await board.show(None)
    box = await board.place(1).bounding_box()
    assert box["width"] > box["height"] >= 40
    assert box["y"] > (await board.centre(12))[1]

    await board.page.set_viewport_size(PHONE_ON_ITS_SIDE["viewport"])
    await board.page.locator(".board-stage:not([data-turned])").wait_for()
    for home_left in (False, True):
        await board.show(None, {6: 9, 1: 2}, RACE, home_left)
        (x, y), (far_x, _), (_, far_y) = [await board.centre(point) for point in (1, 12, 24)]
        assert (x < far_x, y > far_y) == (home_left, True)
        assert [await checkers_on(board, point) for point in (6, 1, 19, "off")] == [9, 2, 5, 14]


async def test_taps_and_plays_slide_and_a_drop_does_not(site, chromium):
    board = await LoneBoard.open(chromium, site, reduced_motion="no-preference")
    page = board.page
    await board.show(22)
    # Slides then never end, so every tap comes during one.
    session = await page.context.new_cdp_session(page)
    await session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    slides = "document.getAnimations().filter((each) => each.transitionProperty).length"
    await board.place(24).drag_to(board.place(22))
    assert await page.evaluate(slides) == 0
    await page.mouse.click(*await board.centre(13), click_count=3)
    assert (await board.play(), await page.evaluate(slides)) == ("24/22 13/11 13/11 13/11", 3)

    await board.show(None, {24: 1, 18: 1, 13: 5})
    play = {"colour": "black", "dice": [6, 1], "steps": [[13, 7, 6, 1], [8, 7, 1, 0]]}
    await page.evaluate("(play) => board.play(play)", play)
    assert await board.told("sounds") == ["dice", "hit", "step"]
    assert (await dice_states(board), await page.evaluate(slides)) == (["6 used", "1 used"], 3)

    await page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    await page.emulate_media(reduced_motion="reduce")
    await page.evaluate("(play) => board.play(play)", play | {"colour": "white", "steps": []})
    assert (await checkers_on(board, 18), await checkers_on(board, "bar")) == (2, 1)
    await board.show(61)
    await board.place(7).click()
    assert await page.evaluate(slides) == 0


async def test_at_a_table_nothing_is_sent_until_the_dice_are_picked_up(world, site, chromium):
    await world.begin(61, 31)
    page, sent = await chromium.page("about:blank", PHONE), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    await page.goto(site.link(world.alice, (await world.table()).id))
    await page.locator('[data-point="24"][data-movable]').wait_for()
    page.on("request", lambda request: sent.append(request.url))
    sent.clear()

    await page.locator('[data-point="24"]').tap()
    await page.get_by_role("button", name="Undo").tap()
    await page.locator('[data-point="7"]').tap()
    await page.get_by_role("button", name="Point 7: 2 white checkers").wait_for()
    assert [each for each in sent if each != "ping" and '"seen"' not in each] == []

    await page.get_by_role("button", name="Pick up the dice").tap()
    await world.eventually(lambda: "13/7 8/7" in world.board.text)
