"""The buttons under a board."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial

from bot.app.matches.hooks import Seating
from bot.app.matches.table import BoardRef, Table
from bot.app.matches.turns import Switch
from bot.groups.choices import open_choices
from bot.presenter.cards import Button, Row, Tone
from bot.presenter.matches import taps
from bot.presenter.matches.taps import ReplayMatch, Review
from bot.presenter.navigation import labelled
from bot.presenter.positions.move_pad import MovePad, label
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.rules import referee
from bot.rules.drafts import Draft
from bot.rules.match import Phase, Seat

ROWS = 5


def move_pad(ref: BoardRef, quick: bool = False) -> MovePad:
    return MovePad(partial(taps.Redraft, ref), partial(taps.Commit, ref), quick)


def more_button(wording: Wording, table: Table) -> Button:
    return labelled(wording, "button.more", taps.More(table.id))


def after_match_buttons(wording: Wording, table: Table) -> list[Button]:
    rematch = Button(wording.say("button.rematch"), taps.Rematch(table.ref), Tone.MAIN)
    review = Button(wording.say("button.review"), Review(table.ref))
    replay = Button(wording.say("button.replay"), ReplayMatch(table.id))
    return [review, replay] if table.terms.event or table.terms.group else [rematch, review, replay]


def next_and_end(wording: Wording, go_on: Tap, end: Tap) -> tuple[Button, Button]:
    """Returns the buttons between the games of a session or a chouette."""
    next_game = labelled(wording, "button.next_game", go_on, Tone.MAIN)
    return next_game, labelled(wording, "button.end", end)


def board_rows(wording: Wording, table: Table, draft: Draft | None, late: bool) -> list[Row]:
    """The controls are the last row. `late` adds Claim, for when the mover is out of time."""
    if table.match.over:
        # More is the only way to forgetting for a player who lacks the commands.
        last = [] if wording.has_commands else [more_button(wording, table)]
        return [[*after_match_buttons(wording, table), *last]]
    if table.computer_to_act:
        return []
    more = more_button(wording, table)
    claim = Button(wording.say("button.claim"), taps.Claim(table.ref), Tone.RISK)
    aids = _quick_aids(wording, table)
    if draft is None:
        choices = open_choices(partial(referee.check, table.match, table.match.actor))
        rows: list[Row] = [decision_row(wording, table, table.ref, choices, [more])]
        rows = [aids, *rows] if aids else rows
    else:
        pad = move_pad(table.ref, table.actor.settings.quick)
        rows = pad.rows(wording, draft, [more], aids)
        if late and len(rows) == ROWS:
            return pad.rows(wording, draft, [claim, more])
    return [[claim], *rows] if late else rows


def _quick_aids(wording: Wording, table: Table) -> list[Button]:
    """Quick mode offers the aid that would have spared this decision, with no need for More."""
    match = table.match
    if (
        not table.actor.settings.quick
        or match.resignation
        or match.phase in (Phase.DOUBLED, Phase.BETWEEN)
    ):
        return []
    tap = taps.Automate(table.id, match.game, Switch.FINISH if match.roll else Switch.ROLL)
    return [each for each in switch_buttons(wording, table, match.actor) if each.tap == tap]


def decision_row(
    wording: Wording, table: Table, ref: BoardRef, choices: Set[str], beside: Sequence[Button]
) -> list[Button]:
    """Returns the controls of someone who has no dice to play, ending with `beside`.

    Roll lies where Done does. Double, Take and Pass lie to the left of both, out of the way of a
    tap that was meant for the message before. So do Next game and End.
    """
    button = partial(labelled, wording)
    if "end_session" in choices:
        go_on, end = next_and_end(wording, taps.NextGame(ref), taps.EndSession(ref))
        return [replace(go_on, enabled="next_game" in choices), end, *beside]
    if "accept" in choices:
        agree = button("button.agree", taps.AcceptResignation(ref), Tone.GO)
        return [agree, button("button.play_on", taps.DeclineResignation(ref)), *beside]
    if "take" in choices:
        take = button("button.take", taps.Take(ref), Tone.GO)
        drop = button("button.ask_pass", taps.AskPass(ref), Tone.RISK)
        if "beaver" in choices:
            return [take, drop, button("button.ask_beaver", taps.AskBeaver(ref)), *beside]
        return [take, drop, label(f"×{table.match.cube.value * 2}"), *beside]
    if "roll" in choices:
        double = replace(
            button("button.ask_double", taps.AskDouble(ref)), enabled="double" in choices
        )
        roll = button("button.roll", taps.Roll(ref), Tone.MAIN)
        return [double, label(wording.say("button.or")), roll, *beside]
    return [*beside]


def player_options(wording: Wording, table: Table, seating: Seating) -> list[Button]:
    """Returns what a player can do beside their decision: the aids, a hint and resigning."""
    options = []
    is_in_play = not (table.match.over or table.is_between_games)
    if table.terms.group is None and seating.seat is not None and is_in_play:
        options += switch_buttons(wording, table, seating.seat)
        if table.terms.allows_help and seating.is_awaited:
            options.append(labelled(wording, "button.hint", taps.Hint(seating.ref)))
    if "resign" in seating.choices:
        options.append(labelled(wording, "button.ask_resign", taps.AskResign(seating.ref)))
    return options


def switch_buttons(wording: Wording, table: Table, seat: Seat) -> list[Button]:
    """Returns buttons that offer the aids which a side lacks, and stop those that it has."""
    match, own = table.match, table.automatic[seat]
    offered = {
        "button.auto_roll": (Switch.ROLL, match.has_cube and not own.roll),
        "button.finish": (Switch.FINISH, not match.position.has_contact and not own.finish),
        "button.stop_roll": (Switch.STOP_ROLL, own.roll),
        "button.stop_finish": (Switch.STOP_FINISH, own.finish),
    }
    return [
        Button(wording.say(key), taps.Automate(table.id, match.game, switch))
        for key, (switch, wanted) in offered.items()
        if wanted
    ]
