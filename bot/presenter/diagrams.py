"""A position on its own: its IDs, its picture, and what the engine makes of it."""

from dataclasses import replace

from bot.engine.verdicts import DEPTH, Advice, Candidate, Chances, CubeVerdict
from bot.presenter import scenes
from bot.presenter.cards import Button, Card, Tone, Verb, lines, tap
from bot.presenter.figures import signed
from bot.presenter.illustration import illustrated
from bot.presenter.scenes import Names
from bot.presenter.voice import Voice
from bot.records.gnubg_id import write_gnubg_id
from bot.records.xgid import write_xgid
from bot.rules.match import Match, Phase
from data.players import Player
from render.scene import Scene

PLAYS_SHOWN = 5
NAMELESS: Names = [(), ()]


def ids_text(voice: Voice, match: Match) -> str:
    return voice.say("position.ids", gnubg=write_gnubg_id(match), xgid=write_xgid(match))


def diagram_scene(voice: Voice, match: Match, names: Names = NAMELESS) -> Scene:
    return scenes.match_scene(voice, match, names, match.actor)


def analyse_button(voice: Voice, match: Match) -> Button:
    """An ID cannot say that a game has no cube, so that goes beside it."""
    where = tap(Verb.ANALYSE, write_gnubg_id(match), int(match.has_cube))
    return Button(voice.say("button.analyse"), where, Tone.MAIN)


def diagram_card(voice: Voice, match: Match, viewer: Player) -> Card:
    colour = scenes.colour_name(voice, scenes.COLOURS[match.actor])
    heading = voice.say(f"diagram.{match.phase}", colour=colour, roll=match.roll)
    card = Card(lines(heading, ids_text(voice, match)), [[analyse_button(voice, match)]])
    return illustrated(voice, card, diagram_scene(voice, match), viewer)


def advice_card(
    voice: Voice, match: Match, advice: Advice, viewer: Player, names: Names = NAMELESS
) -> Card:
    footnote = voice.say("advice.footnote", depth=DEPTH)
    if isinstance(advice, CubeVerdict):
        return Card(lines(*_cube_lines(voice, match, advice), footnote))
    if not advice:
        return Card(voice.say("refusal.no_play", roll=match.roll))
    best = advice[0]
    told = [voice.say("advice.plays", roll=match.roll)]
    told += [_play_line(voice, *each, best) for each in enumerate(advice[:PLAYS_SHOWN], start=1)]
    arrows = scenes.arrows(match.turn, best.play.steps, draft=True)
    scene = replace(diagram_scene(voice, match, names), arrows=arrows, arrows_ahead=True)
    return illustrated(voice, Card(lines(*told, footnote)), scene, viewer)


def equity(value: float) -> str:
    return signed(value, 3)


def _chances(voice: Voice, chances: Chances) -> str:
    return voice.say("advice.chances", win=f"{chances.win:.1%}", gammon=f"{chances.gammon:.1%}")


def _play_line(voice: Voice, rank: int, candidate: Candidate, best: Candidate) -> str:
    worth = equity(best.equity) if rank == 1 else f"({equity(candidate.equity - best.equity)})"
    return f"`{rank}.` `{candidate.play}` {worth} · {_chances(voice, candidate.chances)}"


def _cube_lines(voice: Voice, match: Match, verdict: CubeVerdict) -> list[str]:
    chances = verdict.chances
    if match.phase is Phase.DOUBLED:
        theirs = Chances(1 - chances.win, chances.lose_gammon, chances.gammon)
        return [
            voice.say("advice.take" if verdict.should_take else "advice.pass"),
            voice.say("advice.answers", take=equity(-verdict.take), drop=equity(-verdict.drop)),
            _chances(voice, theirs),
        ]
    if not match.may_double_anywhere:
        return [
            voice.say("advice.no_cube", equity=equity(verdict.no_double)),
            _chances(voice, chances),
        ]
    action = "double" if verdict.should_double else "no_double"
    return [
        voice.say(f"advice.{action}_{'take' if verdict.should_take else 'pass'}"),
        voice.say(
            "advice.doubling",
            no_double=equity(verdict.no_double),
            take=equity(verdict.take),
            drop=equity(verdict.drop),
        ),
        _chances(voice, chances),
    ]
