"""A chouette's stakes, in its picture and in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.app.core.parties import Party
from bot.app.matches.table import Table
from bot.groups.chouette.game import BOX, TEAM, Game, Stake
from bot.groups.chouette.moves import Happening, Report
from bot.presenter.matches.table_views import HIGH_CONTRAST
from bot.presenter.positions.scenes import COLOURS, names_of
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import signed
from bot.presenter.wording.markup import escape
from render import scene
from render.scene import Scene

REPORT = Family("chouette.report_", Happening)
HOLDER = Family("chouette.holder_", ["centred", "box", "player", "to_player", "to_box"])
NAME_LIMIT = 16
"""Names are cut to this length, so that seven stakes fit in the alt text beside the position."""

Parties = Mapping[int, Party]


def as_seen_by_captain(table: Table, game: Game, parties: Parties) -> Table:
    """The team's side has its captain's board settings, in High contrast if anybody needs it."""
    settings = parties[game.captain].settings
    if any(parties[each].settings.theme == HIGH_CONTRAST for each in game.players):
        settings = replace(settings, theme=HIGH_CONTRAST)
    return replace(table, sides=(table.sides[BOX], replace(table.sides[TEAM], settings=settings)))


def with_stakes(wording: Wording, game: Game, parties: Parties, board: Scene) -> Scene:
    box = scene.Stake(
        names_of(wording, [parties[game.box]])[0],
        wording.say("chouette.role_box"),
        points=signed(game.points[game.box]) if game.over else "",
        leads=True,
    )
    stakes = [_drawn(wording, game, stake, parties[stake.player]) for stake in game.stakes]
    return replace(board, stakes=(box, *stakes), note=wording.say("chouette.note"), banner="")


def _drawn(wording: Wording, game: Game, stake: Stake, party: Party) -> scene.Stake:
    names, role = names_of(wording, [party])[0], _role(wording, game, stake)
    name = names[0] if len(names[0]) <= NAME_LIMIT else names[0][: NAME_LIMIT - 1].rstrip() + "…"
    if stake.doubled_by is None:
        cube = scene.Cube(stake.value, None if stake.owner is None else COLOURS[stake.owner])
    else:
        cube = scene.Cube(2 * stake.value, COLOURS[stake.doubled_by.other], offered=True)
    return scene.Stake(
        names,
        role,
        cube,
        holder=wording.say(HOLDER[_whereabouts(stake)]) if stake.points is None else "",
        points="" if stake.points is None else signed(stake.points),
        leads=stake.player == game.captain,
        sentence=f"{escape(name)} ({role}): {cube_text(wording, stake)}.",
    )


def _whereabouts(stake: Stake) -> str:
    if stake.doubled_by is not None:
        return "to_player" if stake.doubled_by is BOX else "to_box"
    return {None: "centred", BOX: "box", TEAM: "player"}[stake.owner]


def _role(wording: Wording, game: Game, stake: Stake) -> str:
    if stake.player == game.captain:
        return wording.say("chouette.role_captain")
    if stake.points is not None and not game.over:
        return wording.say("chouette.role_out")
    return wording.say("chouette.role_follows" if stake.follows else "chouette.role_own")


def cube_text(wording: Wording, stake: Stake) -> str:
    if stake.points is not None:
        return wording.say("chouette.cube_settled", points=signed(stake.points))
    if stake.doubled_by is not None:
        key = "chouette.cube_to_player" if stake.doubled_by is BOX else "chouette.cube_to_box"
        return wording.say(key, value=2 * stake.value)
    keys = {None: "chouette.cube_centred", BOX: "chouette.cube_box", TEAM: "chouette.cube_player"}
    return wording.say(keys[stake.owner], value=stake.value)


def report_lines(
    wording: Wording, game: Game, parties: Parties, reports: Sequence[Report]
) -> list[str]:
    return [
        wording.say(
            REPORT[report.what],
            box=parties[game.box],
            players=[parties[each] for each in report.players],
            n=len(report.players),
        )
        for report in reports
    ]
