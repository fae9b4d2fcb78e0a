"""The engine's figures for one error, in lines short enough for a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app.core.parties import Party
from bot.engine.grading import Choice, Decision, RankedPlay
from bot.engine.verdicts import Chances
from bot.presenter.cards import lines, small
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import signed
from bot.rules.notation import write_steps
from bot.rules.position import Step


class ListedPlay(NamedTuple):
    steps: tuple[Step, ...]
    line: str
    """Its place, its notation and its equity."""
    chances: str


def figures_text(wording: Wording, players: Sequence[Party], error: Decision) -> str:
    """Returns the leading plays or the cube's equities, as far as the review has stored them."""
    if not error.values:
        return ""
    if error.choice is Choice.PLAY:
        return lines(*(lines(play, small(odds)) for _, play, odds in leading_plays(wording, error)))
    told = [wording.say("review.cube_for", player=players[error.match.turn])]
    if error.equities:
        told.append(doubling_text(wording, error.equities))
    return lines(*told, small(_chances(wording, error.values[0].chances)))


def doubling_text(wording: Wording, equities: Sequence[float]) -> str:
    """Lists the doubler's equity after no double, a take, a pass and any beaver."""
    no_double, take, drop, *beaver = (signed(each, 3) for each in equities)
    return lines(
        wording.say("advice.doubling", no_double=no_double, take=take, drop=drop),
        *(wording.say("advice.beavered", beaver=each) for each in beaver),
    )


def leading_plays(wording: Wording, error: Decision) -> list[ListedPlay]:
    """Returns the best plays and the one made, best first. A cube action has none."""
    if error.choice is not Choice.PLAY or not error.values:
        return []
    best, made = error.values
    plays = error.leaders or (RankedPlay(1, error.best, best), RankedPlay(None, error.played, made))
    return [_listed(wording, each, plays[0], error) for each in plays]


def _listed(wording: Wording, play: RankedPlay, best: RankedPlay, error: Decision) -> ListedPlay:
    worth, behind = play.worth, play.worth.value - best.worth.value
    equity = signed(worth.value, 3) if play is best else f"({signed(behind, 3)})"
    line = f"`{f'{play.place}.' if play.place else '…'}` `{write_steps(play.steps)}` {equity}"
    if play.steps == error.played:
        line = wording.say("review.made", play=line)
    depth = "" if worth.depth is best.worth.depth else f" · {worth.depth}"
    return ListedPlay(play.steps, line, _chances(wording, worth.chances) + depth)


def _chances(wording: Wording, chances: Chances) -> str:
    return wording.say("review.chances", win=f"{chances.win:.1%}", gammon=f"{chances.gammon:.1%}")
