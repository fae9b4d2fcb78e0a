"""Scenes that between them show everything a board can."""

from dataclasses import replace

from render.scene import BAR, OFF, Arrow, Colour, Cube, Die, Player, Scene, Stake

WHITE, BLACK = Colour.WHITE, Colour.BLACK
START = {24: 2, 13: 5, 8: 3, 6: 5}


def player(name: str, colour: Colour, piles: dict[int, int], score: str = "") -> Player:
    pips = sum(number * count for number, count in piles.items())
    checkers = tuple(piles.get(number, 0) for number in range(26))
    return Player((name,), colour, checkers, f"{pips} pips", score)


def position(white: dict[int, int], black: dict[int, int], *arrows: Arrow) -> Scene:
    return Scene(
        player("Alice", WHITE, white, "3"),
        player("Bob", BLACK, black, "6"),
        arrows=arrows,
        home="Home",
    )


OPENING = replace(position(START, START), dice=(Die(6, WHITE), Die(1, BLACK)), cube=Cube(1))
TALL = replace(
    position({6: 15}, {13: 8, 7: 7}, *[Arrow(BLACK, 13, 7)] * 4),
    cube=Cube(1024, BLACK),
    note="Partido a 25 puntos · tras Crawford",
)
BARRED = replace(
    position(
        {BAR: 2, 20: 1, 13: 4, 8: 3, 6: 5},
        {BAR: 1, 24: 1, 16: 1, 13: 4, 8: 3, 6: 5},
        Arrow(BLACK, BAR, 21, hit=True),
        Arrow(BLACK, 21, 16),
        Arrow(WHITE, BAR, 20, hit=True, draft=True),
    ),
    dice=(Die(5, WHITE, used=True), Die(3, WHITE)),
    cube=Cube(2, WHITE),
    note="7-point match · Crawford",
)
BEAR_OFF = replace(
    position(
        {OFF: 6, 5: 2, 4: 2, 3: 2, 2: 2, 1: 1},
        {OFF: 4, 3: 3, 2: 2, 1: 6},
        *[Arrow(BLACK, 4, OFF)] * 4,
        Arrow(WHITE, 6, OFF, draft=True),
        Arrow(WHITE, 1, OFF, draft=True),
    ),
    dice=(Die(6, BLACK, used=True), Die(1, BLACK)),
    home_left=True,
    note="7-point match",
)
FOUR_ARROWS = replace(
    position(
        START,
        {20: 2, 13: 3, 9: 2, 8: 3, 6: 5},
        *[Arrow(BLACK, 24, 20)] * 2,
        *[Arrow(BLACK, 13, 9)] * 2,
    ),
    dice=(Die(3, WHITE),) * 4,
)
OFFERED = replace(position(START, START), cube=Cube(4, WHITE, offered=True))
FINISHED = replace(
    position({OFF: 15}, {13: 2, 8: 3, 6: 7, 5: 3}, Arrow(WHITE, 2, OFF), Arrow(WHITE, 1, OFF)),
    dice=(Die(5, WHITE), Die(2, WHITE)),
    cube=Cube(64, BLACK),
    banner="Alice wins a gammon",
)
_CROWDED = position(
    {OFF: 1, BAR: 1, 22: 1, 20: 1, 17: 1, 15: 1, 11: 4, 9: 1, 7: 1, 4: 1, 2: 1, 1: 1},
    {BAR: 1, 22: 1, 20: 1, 19: 1, 17: 1, 15: 1, 13: 1, 12: 1, 11: 1, 9: 1, 7: 3, 4: 1, 1: 1},
    Arrow(BLACK, 18, 12),
    Arrow(BLACK, 17, 11),
    Arrow(BLACK, 15, 9, hit=True),
    Arrow(BLACK, 13, 7),
    *[Arrow(WHITE, 14, 11, draft=True)] * 4,
)
BUSIEST = replace(
    _CROWDED,
    bottom=replace(_CROWDED.bottom, names=("Αλέξανδρος Παπαδόπουλος Ωμέγα 🎲",), score="12 / 25"),
    top=replace(_CROWDED.top, names=("Щедрый Жёлтый Шмель из Мурманска",), score="24 / 25"),
    dice=(Die(5, WHITE, used=True),) * 2 + (Die(5, WHITE),) * 2,
    cube=Cube(16, BLACK, offered=True),
    note="Partido a 25 puntos · tras Crawford",
    banner="Αλέξανδρος Παπαδόπουλος gana un backgammon",
)
CHOUETTE = replace(
    BARRED,
    cube=None,
    stakes=(
        Stake(("Αλέξανδρος Παπαδόπουλος Ωμέγα 🎲",), "caja", leads=True),
        Stake(("Wolfeschlegelsteinhausenberger W",), "fuera", Cube(1), points="−192"),
        Stake(
            ("María de los Ángeles Fernández",), "capitanea", Cube(1), "en el centro", leads=True
        ),
        Stake(("Щедрый Жёлтый Шмель из Мурманска",), "cubo propio", Cube(64, WHITE), "de la caja"),
        Stake(("山田太郎", "yamada_taro"), "cubo propio", Cube(16, BLACK), "suyo"),
        Stake(("xX_backgammon_destroyer_2009_Xx",), "sigue", Cube(32, BLACK, True), "le doblan"),
        Stake(("Jo",), "cubo propio", Cube(2, WHITE, True), "dobla"),
        Stake(("Maximiliana Featherstonehaugh",), "cubo propio", Cube(1), "en el centro"),
    ),
)

GALLERY = {
    "opening": OPENING,
    "tall": TALL,
    "barred": BARRED,
    "bear-off": BEAR_OFF,
    "four-arrows": FOUR_ARROWS,
    "offered": OFFERED,
    "finished": FINISHED,
    "busiest": BUSIEST,
    "chouette": CHOUETTE,
}
