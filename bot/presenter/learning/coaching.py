"""What the coach says before a large mistake."""

from bot.app.matches.table import BoardRef
from bot.engine.mistakes import CubeFlaw, Mistake, PlayMistake
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, lines
from bot.presenter.learning import taps
from bot.presenter.study.plain_words import fact_lines, outlook, percent
from bot.presenter.taps import Tap, moves_of
from bot.presenter.wording import Family, Wording
from bot.rules.match import Match

CLEAR_GAP = 0.04
"""A change in chances that is worth less equity than this explains nothing."""

CUBE_FLAW = Family("coach.", CubeFlaw)


def warning_card(wording: Wording, ref: BoardRef, mistake: Mistake) -> Card:
    anyway: Tap
    if isinstance(mistake, PlayMistake):
        why = _why_not(wording, mistake)
        anyway = taps.PlayAnyway(ref, moves_of(mistake.made.play.steps))
    else:
        why = lines(wording.say(CUBE_FLAW[mistake.flaw]), outlook(wording, mistake.chances))
        anyway = taps.CubeAnyway(ref, mistake.choice)
    buttons = [
        Button(wording.say("button.try_again"), taps.TryAgain(ref), Tone.MAIN),
        Button(wording.say("button.anyway"), anyway),
    ]
    panel = Panel(
        Accent.DECISION, lines(why, wording.say("coach.footnote")), wording.say("coach.heading")
    )
    return Card("", [buttons], panel=panel)


def try_again_card(wording: Wording, match: Match) -> Card:
    return Card(wording.say("coach.play_again" if match.roll else "coach.choose_again"))


def _why_not(wording: Wording, mistake: PlayMistake) -> str:
    made, best = mistake.made, mistake.best
    yours = [wording.say("coach.yours", play=made.play), *fact_lines(wording, mistake.drawbacks)]
    better = [wording.say("coach.better", play=best.play), *fact_lines(wording, mistake.merits)]
    return "\n\n".join(filter(None, [lines(*yours), lines(*better), _cost(wording, mistake)]))


def _cost(wording: Wording, mistake: PlayMistake) -> str:
    """Describes the chance that the play worsens most, unless the change is too small."""
    made, best = mistake.made.chances, mistake.best.chances
    gap, key, yours, better = max(
        # A win is worth twice as much as a gammon: it also saves a loss.
        (2 * (best.win - made.win), "coach.wins", made.win, best.win),
        (best.gammon - made.gammon, "coach.gammons", made.gammon, best.gammon),
        (made.lose_gammon - best.lose_gammon, "coach.losses", made.lose_gammon, best.lose_gammon),
    )
    if gap < CLEAR_GAP:
        return ""
    return wording.say(key, yours=percent(yours), better=percent(better))
