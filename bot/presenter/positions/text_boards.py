"""A scene without a picture: as sentences, and as a grid of characters."""

from bot.presenter.cards import ALT_LIMIT
from bot.presenter.positions.scenes import colour_name
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import escape, plain
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.xgid import write_xgid
from bot.rules.match import Match
from render.scene import BAR, OFF, Colour, Player, Scene

MARKS = {Colour.WHITE: "O", Colour.BLACK: "X"}
_HEIGHT = 5

CUBE = Family("describe.cube_", ["offered", "owned", "centred"])


def describe(wording: Wording, scene: Scene) -> list[str]:
    """All that is needed to play the position, in the bottom player's numbers."""
    return [
        _checkers(wording, scene.bottom, range(BAR - 1, OFF, -1)),
        _checkers(wording, scene.top, range(1, BAR), mirrored=True),
        wording.say("describe.numbers", colour=colour_name(wording, scene.bottom.colour)),
        *_moves(wording, scene),
        *state(wording, scene),
    ]


def alt_text(wording: Wording, scene: Scene, described: list[str]) -> str:
    """Where `described` is too long, the numbering and the last move go first, the state last."""
    if len(whole := plain(" ".join(described))) <= ALT_LIMIT:
        return whole
    checkers, rest = plain(" ".join(described[:2])), plain(" ".join(state(wording, scene)))
    return f"{checkers[: ALT_LIMIT - len(rest) - 1]} {rest}"[:ALT_LIMIT]


def _moves(wording: Wording, scene: Scene) -> list[str]:
    """The arrows. Notation counts from the mover's side, and these from the reader's."""
    if not scene.arrows or scene.arrows_ahead:
        return []
    colour = scene.arrows[0].colour

    def place(point: int) -> str:
        if point in (BAR, OFF):
            return wording.say("describe.the_bar" if point == BAR else "describe.the_tray")
        return str(point if colour is scene.bottom.colour else BAR - point)

    steps = [
        wording.say("describe.step", start=place(a.start), end=place(a.end)) for a in scene.arrows
    ]
    return [wording.say("describe.moves", colour=colour_name(wording, colour), steps=steps)]


def state(wording: Wording, scene: Scene) -> list[str]:
    """What the scene shows beside the checkers."""
    told = []
    if dice := [die.value for die in scene.dice if not die.used]:
        colour = colour_name(wording, scene.dice[0].colour)
        told.append(wording.say("describe.dice", colour=colour, dice=dice))
    if cube := scene.cube:
        place = "offered" if cube.offered else "owned" if cube.owner else "centred"
        owner = colour_name(wording, cube.owner) if cube.owner else ""
        told.append(wording.say(CUBE[place], value=cube.value, colour=owner))
    told += [f"{words}." for words in (scene.note, escape(scene.banner)) if words]
    return told + [stake.sentence for stake in scene.stakes if stake.sentence]


def _checkers(wording: Wording, player: Player, points: range, mirrored: bool = False) -> str:
    counts = player.checkers
    places = [
        wording.say("describe.point", n=counts[point], point=BAR - point if mirrored else point)
        for point in points
        if counts[point]
    ]
    if counts[BAR]:
        places.insert(0, wording.say("describe.bar", n=counts[BAR]))
    if counts[OFF]:
        places.append(wording.say("describe.off", n=counts[OFF]))
    colour, name = colour_name(wording, player.colour), player.names[0]
    who = f"{escape(name)} ({colour})" if name and name != colour else colour
    extras = [words for words in (player.pips, score(wording, player)) if words]
    return f"{who}: {'; '.join([', '.join(places), *extras])}."


def score(wording: Wording, player: Player) -> str:
    return player.score and wording.say("describe.score", score=player.score)


def grid(scene: Scene, narrow: bool = False) -> list[str]:
    """A stack of more than five ends in its count. A `narrow` one fits a phone, in 29 columns."""
    halves = [list(range(13, 25)), list(range(12, 0, -1))]
    if scene.home_left:
        halves = [half[::-1] for half in halves]

    def row(cells: list[str], bar: str = " ") -> str:
        gap = "" if narrow else " "
        left, right = (gap.join(f"{c:>2}" for c in part) for part in (cells[:6], cells[6:]))
        return f"{left} |{bar:>2}|{right}"

    def numbers(points: list[int]) -> list[str]:
        """With no gaps they would run together, so odd and even take a line each."""
        if not narrow:
            return [row([str(point) for point in points])]
        return [row([str(p) if p % 2 == odd else "" for p in points]) for odd in (1, 0)]

    def stacks(points: list[int], on_bar: Player) -> list[str]:
        columns = []
        for point in points:
            mine, theirs = scene.bottom.checkers[point], scene.top.checkers[BAR - point]
            column = _column(scene.bottom if mine else scene.top, mine or theirs)
            columns.append([column[0].strip() or ".", *column[1:]])
        bar = _column(on_bar, on_bar.checkers[BAR])
        return [row([column[level] for column in columns], bar[level]) for level in range(_HEIGHT)]

    top, bottom = halves
    rows = [
        *numbers(top),
        *stacks(top, scene.bottom),
        row([""] * 12),
        *reversed(stacks(bottom, scene.top)),
        *numbers(bottom),
    ]
    return [line.rstrip() for line in rows]


def key(wording: Wording) -> str:
    return "-# " + " · ".join(f"{mark} {colour_name(wording, c)}" for c, mark in MARKS.items())


def _column(player: Player, count: int) -> list[str]:
    cells = [MARKS[player.colour] if level < count else " " for level in range(_HEIGHT)]
    return [*cells[:-1], str(count)] if count > _HEIGHT else cells


def ids_text(wording: Wording, match: Match) -> str:
    return wording.say("position.ids", gnubg=write_gnubg_id(match), xgid=write_xgid(match))
