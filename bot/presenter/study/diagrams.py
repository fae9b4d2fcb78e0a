"""A position on its own: its IDs, its picture, and what the engine makes of it."""

from dataclasses import replace

from bot.app.parties import Party
from bot.engine.mistakes import opponents
from bot.engine.verdicts import DEPTH, Advice, Candidate, Chances, CubeVerdict
from bot.presenter import taps
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, lines, small
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import illustrated
from bot.presenter.positions.scenes import Names
from bot.presenter.study.plain_words import fact_lines, outlook, percent
from bot.presenter.study.position_taps import Share
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import signed
from bot.records.gnubg_id import write_gnubg_id
from bot.records.xgid import write_xgid
from bot.rules import contrasts
from bot.rules.match import Match, Phase
from render.scene import Scene

PLAYS_SHOWN = 5
AS_GOOD = 0.02
"""A play that loses less equity than this is no error."""
NAMELESS: Names = [(), ()]

HEADING = Family("diagram.", [Phase.ROLL, Phase.MOVE, Phase.DOUBLED])


def ids_text(wording: Wording, match: Match) -> str:
    return wording.say("position.ids", gnubg=write_gnubg_id(match), xgid=write_xgid(match))


def diagram_scene(wording: Wording, match: Match, names: Names = NAMELESS) -> Scene:
    return scenes.match_scene(wording, match, names, match.actor)


def analyse_button(wording: Wording, match: Match) -> Button:
    return Button(wording.say("button.analyse"), taps.Analyse(*_in_button(match)), Tone.MAIN)


def share_button(wording: Wording, match: Match) -> Button:
    return Button(wording.say("button.share"), Share(*_in_button(match)))


def _in_button(match: Match) -> tuple[str, str, bool]:
    position_id, match_id = write_gnubg_id(match).split(":")
    return position_id, match_id, match.has_cube


def heading(wording: Wording, match: Match) -> str:
    colour = scenes.colour_name(wording, scenes.COLOURS[match.actor])
    return wording.say(HEADING[match.phase], colour=colour, roll=match.roll)


def rules_note(wording: Wording, match: Match, beavers: bool) -> str:
    """What became of the optional rules that an ID names."""
    notes = [wording.say("diagram.jacoby")] if match.jacoby and not match.length else []
    if beavers:
        notes.append(wording.say("diagram.beavers"))
    return small(" ".join(notes)) if notes else ""


def diagram_card(
    wording: Wording, match: Match, viewer: Party, beavers: bool = False, shared: bool = False
) -> Card:
    text = lines(
        wording.say("diagram.shared", player=viewer) if shared else "",
        heading(wording, match),
        ids_text(wording, match),
        rules_note(wording, match, beavers),
    )
    card = Card(text, [[analyse_button(wording, match)]])
    return illustrated(wording, card, diagram_scene(wording, match), viewer)


def advice_card(
    wording: Wording, match: Match, advice: Advice, viewer: Party, names: Names = NAMELESS
) -> Card:
    """Plain words and winning chances come first, and the engine's figures go in a panel."""
    footnote = wording.say("advice.footnote", depth=DEPTH)
    if isinstance(advice, CubeVerdict):
        *words, figures = _cube_lines(wording, match, advice)
        return Card(lines(*words), panel=Panel(Accent.QUIET, lines(figures, footnote)))
    if not advice:
        return Card(wording.say("refusal.no_play", roll=match.roll))
    best = advice[0]
    ranked = [_play_line(wording, *each, best) for each in enumerate(advice[:PLAYS_SHOWN], start=1)]
    panel = Panel(Accent.QUIET, lines(*ranked, footnote))
    card = Card(lines(*_plays_in_words(wording, match, advice)), panel=panel)
    arrows = scenes.arrows(match.turn, best.play.steps, draft=True)
    scene = replace(diagram_scene(wording, match, names), arrows=arrows, arrows_ahead=True)
    shown = illustrated(wording, card, scene, viewer)
    # A board in text takes only the room that the figures leave.
    return shown if shown.picture else illustrated(wording, Card(card.all_text), scene, viewer)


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
        if best.equity - second.equity < AS_GOOD:
            told.append(wording.say("advice.as_good", play=second.play))
        elif facts := contrasts.drawbacks(before, second.play.result, after):
            told += [wording.say("advice.second", play=second.play)]
            told += fact_lines(wording, facts[:1])
    return told


def equity(value: float) -> str:
    return signed(value, 3)


def _chances(wording: Wording, chances: Chances) -> str:
    return wording.say("advice.chances", win=f"{chances.win:.1%}", gammon=f"{chances.gammon:.1%}")


def _play_line(wording: Wording, rank: int, candidate: Candidate, best: Candidate) -> str:
    worth = equity(best.equity) if rank == 1 else f"({equity(candidate.equity - best.equity)})"
    return f"`{rank}.` `{candidate.play}` {worth} · {_chances(wording, candidate.chances)}"


def _cube_lines(wording: Wording, match: Match, verdict: CubeVerdict) -> list[str]:
    """The last line has the equities."""
    if match.phase is Phase.DOUBLED:
        return [
            wording.say("advice.take" if verdict.should_take else "advice.pass"),
            outlook(wording, opponents(verdict.chances)),
            wording.say("advice.answers", take=equity(-verdict.take), drop=equity(-verdict.drop)),
        ]
    chances = outlook(wording, verdict.chances)
    if not match.may_double_anywhere:
        return [chances, wording.say("advice.no_cube", equity=equity(verdict.no_double))]
    if verdict.should_double:
        action = "advice.double_take" if verdict.should_take else "advice.double_pass"
    else:
        action = "advice.no_double_take" if verdict.should_take else "advice.no_double_pass"
    return [
        wording.say(action),
        chances,
        wording.say(
            "advice.doubling",
            no_double=equity(verdict.no_double),
            take=equity(verdict.take),
            drop=equity(verdict.drop),
        ),
    ]
