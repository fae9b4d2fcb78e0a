"""The card that ends a tournament."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.tournaments.overview import Sheet
from bot.presenter.cards import Accent, Card, Panel, alt_text, lines, room_beside
from bot.presenter.tournaments.names import Names, fitted
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import escape, plain
from bot.tournaments import history
from bot.tournaments.competition import Competition, Format, Standing
from bot.tournaments.formats import champions, consolation_winner, standings
from bot.tournaments.promotion import finishes
from render.charts.podium import MOST_NAMES, Podium

_ROOM_FOR_THE_REST = 700
"""What a long list of divisions leaves for the title, the steps and the caller's own lines."""

Steps = Sequence[Sequence[int]]


def podium_card(wording: Wording, sheet: Sheet, theme: str = "club") -> Card:
    """Returns the podium of a finished event. A league's steps are those of its top division."""
    withdrawn = history.withdrawn(sheet.competition)
    table = [row for row in standings(sheet.competition) if row.entrant not in withdrawn]
    steps = _steps(sheet.competition)
    title = wording.say("podium.title", event=escape(sheet.name))
    accent = Accent.RESULT if steps[0] else Accent.QUIET
    card = fitted(
        wording, sheet, lambda names: Card(title, panel=Panel(accent, _text(names, steps, table)))
    )
    if not (steps[0] and wording.can_attach):
        return card
    names = Names(wording, sheet)
    told = plain(_text(names, steps, table)).splitlines()
    return replace(card, picture=_picture(names, steps, theme), alt=alt_text(told))


def _steps(competition: Competition) -> Steps:
    """Returns who stands on each step. A shared place leaves the next step empty."""
    first = champions(competition)
    if not first:
        return [], [], []
    rest = [row for row in standings(competition) if row.division == 1 and row.entrant not in first]
    second, third = ([row.entrant for row in rest if row.place == place] for place in (2, 3))
    return first, second, third


def _text(names: Names, steps: Steps, table: Sequence[Standing]) -> str:
    wording, competition = names.wording, names.sheet.competition
    keys = ("podium.first", "podium.second", "podium.third")
    told = [
        wording.say(key, players=_listed(names, step), n=len(step))
        for key, step in zip(keys, steps, strict=True)
        if step
    ] or [wording.say("podium.nobody")]
    if (consoled := consolation_winner(competition)) is not None:
        told.append(wording.say("podium.consolation", player=names.bold(consoled)))
    if competition.format is Format.LEAGUE:
        told += _as_many_as_fit(names, [*_division_winners(names, table), *_movers(names)])
    return lines(*told)


def _division_winners(names: Names, table: Sequence[Standing]) -> list[str]:
    winners: dict[int, list[int]] = {}
    for row in table:
        if row.place == 1:
            winners.setdefault(row.division, []).append(row.entrant)
    if set(winners) <= {1}:
        return []
    return [
        names.wording.say("podium.division", number=number, players=_listed(names, ids), n=len(ids))
        for number, ids in sorted(winners.items())
    ]


def _movers(names: Names) -> list[str]:
    """Returns a line for those who go up to each division, and one for those who go down to it."""
    movers: dict[tuple[int, int], list[int]] = {}
    for entrant, end in sorted(finishes(names.sheet.competition).items(), key=lambda item: item[1]):
        if end.earned != end.division:
            movers.setdefault((end.earned, end.division), []).append(entrant)
    return [
        names.wording.say(
            "league.up" if to < was else "league.down", number=to, players=_listed(names, ids)
        )
        for (to, was), ids in sorted(movers.items())
    ]


def _as_many_as_fit(names: Names, told: list[str]) -> list[str]:
    more = names.wording.say("podium.more_divisions")
    kept = len(told)
    while room_beside(*told[:kept]) < _ROOM_FOR_THE_REST:
        kept -= 1
    return told if kept == len(told) else [*told[:kept], more]


def _listed(names: Names, entrants: Sequence[int]) -> list[str]:
    shown, more = _first_few(entrants)
    return [*map(names.bold, shown), *[names.wording.say("podium.others", n=more)] * bool(more)]


def _first_few(entrants: Sequence[int]) -> tuple[Sequence[int], int]:
    """Returns those whom a step has room for, and how many are left over."""
    shown = entrants if len(entrants) <= MOST_NAMES else entrants[: MOST_NAMES - 1]
    return shown, len(entrants) - len(shown)


def _picture(names: Names, steps: Steps, theme: str) -> Podium:
    wording, sheet = names.wording, names.sheet
    drawn = tuple(
        (*map(names.drawn, shown), *[(f"+{more}",)] * bool(more))
        for shown, more in map(_first_few, steps)
    )
    subtitle = wording.plain("podium.subtitle", n=len(sheet.competition.entrants))
    podium = Podium(sheet.name, subtitle, drawn, theme=theme)
    if (consoled := consolation_winner(sheet.competition)) is None:
        return podium
    return replace(podium, caption=(wording.plain("stage.consolation"), names.drawn(consoled)))
