"""The buttons under a board."""

from functools import partial

from bot.app.matches.table import BoardRef, Table
from bot.presenter import taps
from bot.presenter.cards import Button, Row, Tone
from bot.presenter.positions.move_pad import MovePad, label
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.rules.drafts import Draft
from bot.rules.match import Phase


def move_pad(ref: BoardRef, quick: bool = False) -> MovePad:
    return MovePad(partial(taps.Redraft, ref), partial(taps.Commit, ref), quick)


def claim_button(wording: Wording, table: Table) -> Button:
    return Button(wording.say("button.claim"), taps.Claim(table.ref), Tone.RISK)


def board_rows(wording: Wording, table: Table, draft: Draft | None, late: bool) -> list[Row]:
    """`late` adds Claim, for the opponent of a player who is out of time."""
    match, ref = table.match, table.ref

    def button(key: str, tap: Tap, tone: Tone = Tone.PLAIN) -> Button:
        return Button(wording.say(key), tap, tone)

    if match.over:
        rematch = button("button.rematch", taps.Rematch(ref), Tone.MAIN)
        return [[rematch, button("button.review", taps.Review(ref))]]
    if table.computer_to_act:
        return []
    view = button("button.view", taps.OwnView(ref))
    # A row has room for only one of these.
    extra = [] if table.terms.rated else [button("button.hint", taps.Hint(ref))]
    if late:
        extra = [claim_button(wording, table)]
    if match.resignation:
        points = wording.say("button.points", n=match.cube.value * match.resignation.level)
        agree = button("button.agree", taps.AcceptResignation(ref), Tone.GO)
        play_on = button("button.play_on", taps.DeclineResignation(ref))
        return [[label(points), agree, play_on], [view, *extra]]
    if match.phase is Phase.DOUBLED:
        take = button("button.take", taps.Take(ref), Tone.GO)
        drop = button("button.ask_pass", taps.AskPass(ref), Tone.RISK)
        return [[label(f"×{match.cube.value * 2}"), take, drop], [view, *extra]]
    always = [view, button("button.ask_resign", taps.AskResign(ref)), *extra]
    if draft is None:
        roll = button("button.roll", taps.Roll(ref), Tone.MAIN)
        return [[roll, button("button.ask_double", taps.AskDouble(ref)), *always]]
    return move_pad(ref, table.actor.settings.quick).rows(wording, draft, always)
