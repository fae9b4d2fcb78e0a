"""What the engine makes of a position: plain words first, and its figures in a panel."""

from dataclasses import replace

from bot.app.core.parties import Party
from bot.engine.deeper import DEEPEST, depth_of
from bot.engine.grading import answers_to
from bot.engine.verdicts import SMALLEST_ERROR, Advice, Candidate, CubeVerdict, Depth
from bot.presenter.cards import Accent, Card, Panel, lines, small
from bot.presenter.positions.illustration import heading
from bot.presenter.positions.scenes import Names
from bot.presenter.study.diagrams import (
    NAMELESS,
    deeper_button,
    diagram_scene,
    rules_note,
    share_button,
    with_board_above,
    with_plays,
)
from bot.presenter.study.error_figures import doubling_text
from bot.presenter.study.plain_words import fact_lines, outlook, percent
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import progress_bar, signed
from bot.rules.explaining import contrasts
from bot.rules.match import Match, Phase
from render.scene import Scene

PLAYS_SHOWN = 5
_SHALLOWER = "†"


def advice_card(
    wording: Wording, match: Match, advice: Advice, viewer: Party, names: Names = NAMELESS
) -> Card:
    """Advises someone who can see the position already, so a board comes only to show a play."""
    card = _card(wording, match, advice, rules_note(wording, match))
    if isinstance(advice, CubeVerdict) or not advice:
        return card
    return _with_board(wording, card, match, advice, viewer, names)


def pasted_card(wording: Wording, match: Match, advice: Advice, viewer: Party) -> Card:
    """Advises on a pasted position, always with its board."""
    card = _card(wording, match, advice, rules_note(wording, match))
    if not match.roll:
        card = replace(card, text=lines(heading(wording, match), card.text))
    return _with_board(wording, card, match, advice, viewer, NAMELESS)


def advice_text(wording: Wording, match: Match, advice: Advice) -> str:
    return _card(wording, match, advice).all_text


def advice_scene(wording: Wording, match: Match, advice: Advice, names: Names) -> Scene:
    """Returns the position, with arrows for the best play if the advice is on a play."""
    scene = diagram_scene(wording, match, names)
    if not advice or isinstance(advice, CubeVerdict):
        return scene
    return with_plays(scene, match.turn, advice[0].play.steps)


def searching_card(wording: Wording, done: float) -> Card:
    return Card(wording.say("deeper.progress", depth=DEEPEST, bar=progress_bar(done)))


def _card(wording: Wording, match: Match, advice: Advice, note: str = "") -> Card:
    buttons = [share_button(wording, match)]
    if depth_of(advice) not in (None, DEEPEST, Depth.EXACT):
        buttons.insert(0, deeper_button(wording, match))
    if isinstance(advice, CubeVerdict):
        *words, equities = _cube_lines(wording, match, advice)
        figures = [equities, _footnote(wording, "", [advice.depth])]
    elif advice:
        shown = advice[:PLAYS_SHOWN]
        words = _plays_in_words(wording, match, advice)
        figures = [_play_line(*each, shown[0]) for each in enumerate(shown, start=1)]
        depths = [each.depth for each in shown]
        figures.append(_footnote(wording, wording.say("advice.columns"), depths))
    else:
        return Card(lines(wording.say("refusal.no_play", roll=match.roll), note), [buttons])
    return Card(lines(*words), [buttons], panel=Panel(Accent.QUIET, lines(*figures, note)))


def _with_board(
    wording: Wording, card: Card, match: Match, advice: Advice, viewer: Party, names: Names
) -> Card:
    return with_board_above(wording, card, advice_scene(wording, match, advice, names), viewer)


def _footnote(wording: Wording, columns: str, depths: list[Depth]) -> str:
    """Returns the small print. The first depth is the verdict's, and weaker plays get less."""
    first, *others = (
        wording.say("advice.exact") if depth is Depth.EXACT else depth
        for depth in dict.fromkeys(depths)
    )
    depth = f"**{first}**" + (f" ({_SHALLOWER} {', '.join(others)})" if others else "")
    told = [columns, wording.say("advice.equity"), wording.say("advice.engine", depth=depth)]
    return small(" ".join(filter(None, told)))


def _plays_in_words(wording: Wording, match: Match, ranked: list[Candidate]) -> list[str]:
    before, best = match.position, ranked[0]
    after = best.play.result
    # A quiet play may have nothing to show but what it does better than the next.
    others = [before, *(each.play.result for each in ranked[1:2])]
    merits = next(filter(None, (contrasts.merits(before, after, other) for other in others)), [])
    told = [
        wording.say("advice.plays", roll=match.roll),
        wording.say("advice.best", play=best.play, win=percent(best.chances.win)),
        *fact_lines(wording, merits),
    ]
    for second in ranked[1:2]:
        if best.equity - second.equity < SMALLEST_ERROR:
            told.append(wording.say("advice.as_good", play=second.play))
        elif facts := contrasts.drawbacks(before, second.play.result, after):
            told += [wording.say("advice.second", play=second.play)]
            told += fact_lines(wording, facts[:1])
    return told


def _equity(value: float) -> str:
    return signed(value, 3)


def _play_line(rank: int, candidate: Candidate, best: Candidate) -> str:
    worth = _equity(best.equity) if rank == 1 else f"({_equity(candidate.equity - best.equity)})"
    mark = "" if candidate.depth is best.depth else _SHALLOWER
    chances = candidate.chances
    return f"`{rank}.` `{candidate.play}` {worth}{mark} · {chances.win:.1%} · {chances.gammon:.0%}"


def _cube_lines(wording: Wording, match: Match, verdict: CubeVerdict) -> list[str]:
    """Describes a cube decision, with the equities in the last line."""
    if match.phase is Phase.DOUBLED:
        answer = "advice.take" if verdict.should_take else "advice.pass"
        return [
            wording.say("advice.beaver" if verdict.should_beaver else answer),
            outlook(wording, verdict.chances.swapped()),
            wording.say(
                "advice.three_answers" if verdict.may_beaver else "advice.answers",
                take=_equity(-verdict.take),
                drop=_equity(-verdict.drop),
                beaver=_equity(-verdict.beaver),
            ),
        ]
    chances = outlook(wording, verdict.chances)
    if not match.may_double_anywhere:
        return [chances, wording.say("advice.no_cube", equity=_equity(verdict.no_double))]
    if not verdict.should_double:
        action = "advice.no_double_take" if verdict.should_take else "advice.no_double_pass"
    elif verdict.should_beaver:
        action = "advice.double_beaver"
    else:
        action = "advice.double_take" if verdict.should_take else "advice.double_pass"
    equities = verdict.no_double, *answers_to(verdict).values()
    return [wording.say(action), chances, doubling_text(wording, equities)]
