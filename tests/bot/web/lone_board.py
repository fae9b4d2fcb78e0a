"""The page's board with no table around it, so that it can be given any position and roll."""

from dataclasses import replace

from bot.presenter.positions.scenes import match_scene
from bot.presenter.wording import Wording
from bot.rules import referee
from bot.rules.dice import Roll
from bot.rules.match import Match, Seat
from bot.rules.position import Position, side
from bot.web.tables import graph_json, position_json
from tests.bot.web.chromium import DESKTOP

START = {24: 2, 13: 5, 8: 3, 6: 5}
HTML = """<!doctype html><html data-theme="club"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="themes.css"><link rel="stylesheet" href="board/board.css">
<body style="margin: 0; background: var(--backdrop); font-family: sans-serif">
<div id="board" style="height: 92vh"></div>
<button id="undo" onpointerup="board.undo()">Undo</button>"""
MOUNT = """async (language) => {
  const { createBoard } = await import("./board/board.js");
  const words = await (await fetch(`words/${language}.json`)).json();
  const say = (key, facts = {}) =>
    words[key].at(facts.n === 1 ? 0 : -1).replace(/{(\\w+)}/g, (_, name) => facts[name]);
  window.told = { steps: [], done: 0, rolls: 0, sounds: [] };
  window.board = createBoard(document.getElementById("board"), {
    say,
    onDraft: (steps) => { told.steps = steps; },
    onDone: () => told.done++,
    onRoll: () => told.rolls++,
    onSound: (sound) => told.sounds.push(sound),
  });
}"""
SHOW = """([position, homeLeft, nodes]) => {
  // The board keeps its dice swapped while it is shown the same roll.
  board.show({ ...position, dice: [] }, homeLeft);
  board.show(position, homeLeft);
  board.offer(nodes);
  Object.assign(told, { steps: [], done: 0, rolls: 0, sounds: [] });
}"""


class LoneBoard:
    def __init__(self, page):
        self.page = page
        self.dice = page.locator(".board-dice")

    @classmethod
    async def open(cls, chromium, site, device=DESKTOP, language="en", **options):
        page = await chromium.page("about:blank", device, **options)
        link = f"{site.address}/lone-board"
        await page.route(link, lambda route: route.fulfill(body=HTML, content_type="text/html"))
        await page.goto(link)
        await page.evaluate(MOUNT, language)
        return cls(page)

    async def show(self, roll, own=START, other=START, home_left=False, **changes):
        """White is to play a `roll` such as 61, if there is one. `changes` are to the Position."""
        match, _ = referee.begin(Match(0, True), lambda _: Roll(2, 1))
        match = replace(
            match,
            position=Position(side(own), side(other)),
            roll=Roll(*divmod(roll, 10)) if roll else None,
        )
        scene = match_scene(Wording(), match, [("Alice",), ("Bob",)], Seat.CHALLENGER)
        nodes = (await graph_json(match, ""))["nodes"] if roll else None
        await self.page.evaluate(SHOW, [position_json(scene) | changes, home_left, nodes])

    def place(self, point):
        return self.page.locator(f'[data-point="{point}"]')

    async def centre(self, target):
        """The target is a place, the dice or Undo."""
        others = {"dice": self.dice, "undo": self.page.locator("#undo")}
        box = await others.get(target, self.place(target)).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def told(self, what):
        return await self.page.evaluate(f"told.{what}")

    async def play(self):
        """Returns the draft, such as "13/7* 8/7"."""
        steps = await self.told("steps")
        return " ".join(f"{start}/{end}{'*' * hit}" for start, end, _, hit in steps)
