"""The buttons under a board."""

from functools import partial

from bot.app.matches.table import BoardRef, Table
from bot.app.matches.turns import Switch
from bot.presenter.cards import ROW_LIMIT, Button, Menu, Row, Tone
from bot.presenter.matches import taps
from bot.presenter.matches.taps import Hint, ReplayMatch, Review
from bot.presenter.positions.move_pad import MovePad, label
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.rules.drafts import Draft
from bot.rules.match import Phase, Seat

ROWS = 5


def move_pad(ref: BoardRef, quick: bool = False) -> MovePad:
    return MovePad(partial(taps.Redraft, ref), partial(taps.Commit, ref), quick)


def after_match_buttons(wording: Wording, table: Table) -> list[Button]:
    rematch = Button(wording.say("button.rematch"), taps.Rematch(table.ref), Tone.MAIN)
    review = Button(wording.say("button.review"), Review(table.ref))
    replay = Button(wording.say("button.replay"), ReplayMatch(table.id))
    return [review, replay] if table.terms.event or table.terms.group else [rematch, review, replay]


def board_rows(wording: Wording, table: Table, draft: Draft | None, late: bool) -> list[Row]:
    """`late` adds Claim, for the opponent of a player who is out of time."""
    match, ref = table.match, table.ref

    def button(key: str, tap: Tap, tone: Tone = Tone.PLAIN) -> Button:
        return Button(wording.say(key), tap, tone)

    if match.over:
        return [after_match_buttons(wording, table)]
    if table.computer_to_act:
        return []
    view = button("button.view", taps.OwnView(ref))
    # A row has room for only one of these.
    extra = [button("button.hint", Hint(ref))] if table.terms.allows_help else []
    if late:
        extra = [button("button.claim", taps.Claim(ref), Tone.RISK)]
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
        rows: list[Row] = [[roll, button("button.ask_double", taps.AskDouble(ref)), *always]]
    else:
        *rows, last = move_pad(ref, table.actor.settings.quick).rows(wording, draft, [view])
        others = [*always[1:], *switch_buttons(wording, table, match.actor, offer_roll=False)]
        return [*rows, others, last] if len(rows) + 2 <= ROWS else [*rows, last]
    if switches := switch_buttons(wording, table, match.actor, offer_roll=draft is None):
        *rows, last = rows
        assert not isinstance(last, Menu)
        # What does not fit is under My view.
        rows += [last, switches] if len(rows) + 2 <= ROWS else [[*last, *switches][:ROW_LIMIT]]
    return rows


def switch_buttons(
    wording: Wording, table: Table, seat: Seat, offer_roll: bool = True
) -> list[Button]:
    """Each acts for whoever taps it. They offer what `seat` lacks, and stop what it has."""
    match, own = table.match, table.automatic[seat]
    offered = {
        "button.auto_roll": (Switch.ROLL, offer_roll and match.has_cube and not own.roll),
        "button.finish": (Switch.FINISH, not match.position.has_contact and not own.finish),
        "button.stop_roll": (Switch.STOP_ROLL, own.roll),
        "button.stop_finish": (Switch.STOP_FINISH, own.finish),
    }
    return [
        Button(wording.say(key), taps.Automate(table.id, match.game, switch))
        for key, (switch, wanted) in offered.items()
        if wanted
    ]
