"""A match with its review, as a file for GNU Backgammon."""

from collections.abc import Collection, Sequence

from bot.app.core.parties import Party
from bot.app.matches.delivery.update import File
from bot.engine.grading import Choice, Decision, Lapse
from bot.engine.reviews import Review
from bot.engine.verdicts import Depth
from bot.presenter.cards import Button, Card
from bot.presenter.review_figures import luck_figures, net_luck, pr_text
from bot.presenter.study.review_words import remark_lines
from bot.presenter.taps import Tap
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import plain
from bot.records.record import Remark, RemarkKind
from bot.records.sgf.notes import About, Figures, Note
from bot.records.sgf.writer import write_sgf
from bot.rules.events import Event
from bot.rules.match import Match
from bot.rules.notation import write_steps
from bot.rules.position import Position

COMMENT = Family("sgf.", Lapse)

# GNU Backgammon counts one ply less, and shows what it looks up exactly as 0-ply.
_PLIES = {Depth.TWO_PLY: 1, Depth.THREE_PLY: 2, Depth.FOUR_PLY: 3}


class ExportSgf(Tap, verb="export_sgf"):
    review_id: int


def export_button(wording: Wording, review_id: int) -> Button:
    return Button(wording.say("button.export_sgf"), ExportSgf(review_id))


def export_card(wording: Wording, review_id: int, content: bytes) -> Card:
    return Card(wording.say("sgf.attached"), files=[File(f"review-{review_id}.sgf", content)])


def analysed_sgf(
    wording: Wording,
    start: Match,
    log: Sequence[Event],
    names: Sequence[str],
    review: Review,
    remarks: Sequence[Remark] = (),
    held_back: Collection[Position] = (),
) -> bytes:
    """Returns the match and its review as SGF. It is slow, so call it off the event loop."""
    costly = (*review.errors, *review.inaccuracies)
    notes = [_note(wording, each) for each in costly if each.match.position not in held_back]
    summary = [wording.plain("sgf.summary", depth=review.depth)]
    shown = [name or wording.plain("name.forgotten") for name in names]
    lucks = luck_figures(review, is_match=start.length > 0)
    for name, played, luck in zip(shown, review.players, lucks, strict=True):
        figures = wording.plain("sgf.player", pr=pr_text(played.ratings["pr"]), luck=luck)
        summary.append(f"{name}: {figures}")
    summary += map(plain, net_luck(wording, [Party(name=name) for name in shown], review))
    summary += map(plain, remark_lines(wording, remarks))
    cut_short = {each.game for each in remarks if each.kind is RemarkKind.GAME_CUT_SHORT}
    return write_sgf(start, log, names, notes, {"GC": "\n".join(summary)}, cut_short)


def _note(wording: Wording, decision: Decision) -> Note:
    match, loss = decision.match, decision.loss
    comment = wording.say(
        COMMENT[decision.lapse],
        played=write_steps(decision.played),
        best=write_steps(decision.best),
        loss=f"{loss:.3f}",
    )
    figures = tuple(
        Figures(
            each.value,
            each.chances.win,
            each.chances.gammon,
            each.chances.backgammon,
            each.chances.lose_gammon,
            each.chances.lose_backgammon,
            _PLIES.get(each.depth, 0),
            steps,
        )
        for each, steps in zip(decision.values, (decision.best, decision.played), strict=False)
    )
    about = About.PLAY if decision.choice is Choice.PLAY else About.CUBE
    return Note(match.game, match.turns_played, match.actor, about, loss, comment, figures)
