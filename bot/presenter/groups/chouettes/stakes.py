"""A chouette's stakes, in its picture and in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.app.matches.table import Table
from bot.app.parties import Party
from bot.groups.chouette.game import BOX, TEAM, Game, Stake
from bot.groups.chouette.moves import Happening, Report
from bot.presenter.matches.table_views import HIGH_CONTRAST
from bot.presenter.positions.scenes import COLOURS, names_of
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import signed
from render import scene
from render.scene import Scene

REPORT = Family("chouette.report_", Happening)

Parties = Mapping[int, Party]


def as_seen_by_captain(table: Table, game: Game, parties: Parties) -> Table:
    """The team's side has its captain's board settings, in High contrast if anybody needs it."""
    settings = parties[game.captain].settings
    if any(parties[each].settings.theme == HIGH_CONTRAST for each in game.players):
        settings = replace(settings, theme=HIGH_CONTRAST)
    return replace(table, sides=(table.sides[BOX], replace(table.sides[TEAM], settings=settings)))


def with_stakes(wording: Wording, game: Game, parties: Parties, board: Scene) -> Scene:
    def drawn(stake: Stake) -> scene.Stake:
        role, cube = _role(wording, game, stake), cube_text(wording, stake)
        holder = stake.owner if stake.doubled_by is None else stake.doubled_by.other
        shown = scene.Cube(
            stake.value * (1 if stake.doubled_by is None else 2),
            None if holder is None else COLOURS[holder],
            offered=stake.doubled_by is not None,
        )
        return scene.Stake(
            names_of(wording, [parties[stake.player]])[0],
            role,
            shown,
            "" if stake.points is None else signed(stake.points),
            f"{wording.name(parties[stake.player])} ({role}): {cube}.",
        )

    note = wording.say("chouette.note")
    return replace(board, stakes=tuple(map(drawn, game.stakes)), note=note, banner="")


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
