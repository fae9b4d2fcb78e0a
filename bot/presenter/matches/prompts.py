"""What the player to act is asked to do."""

from collections.abc import Sequence

from bot.app.matches.delivery.update import Update
from bot.app.matches.table import Table
from bot.presenter.cards import Menu, Row, Tone, lines
from bot.presenter.matches.narration import label
from bot.presenter.wording import Family, Wording
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.match import Phase, Seat
from bot.rules.notation import write_steps
from bot.rules.position import BAR

_ASKED = ["resignation", "doubled", "roll", "first_move", "move"]
PROMPT = Family("prompt.", [*_ASKED, "quick", "draft", "drafted", "quick_draft"])
TYPED = Family("typed.", _ASKED)


def prompt(wording: Wording, update: Update, draft: Draft | None, rows: Sequence[Row]) -> str:
    table = update.table
    if update.engine_outage:
        why = wording.refusal(Refusal(update.engine_outage))
        return lines(wording.say("prompt.computer_waits", player=table.actor), why)
    if table.computer_to_act:
        return wording.say("prompt.thinking", player=table.actor)
    if draft is None:
        return _question(wording, table)
    quick = wording.on_discord and table.actor.settings.quick
    has_green = any(b.tone is Tone.GO for row in rows if not isinstance(row, Menu) for b in row)
    return lines(
        _moving(wording, table, draft, quick),
        wording.say("prompt.green") if quick and has_green else "",
        "" if draft.steps else _restriction(wording, draft),
    )


def _say(wording: Wording, table: Table, what: str, **facts: object) -> str:
    key = (PROMPT if wording.on_discord else TYPED)[what]
    return wording.say(key, player=label(wording, table, table.match.actor), **facts)


def _question(wording: Wording, table: Table) -> str:
    match, stake = table.match, table.match.cube.value
    if match.resignation:
        return _say(wording, table, "resignation", n=stake * match.resignation.level)
    if match.phase is Phase.DOUBLED:
        return _say(wording, table, "doubled", n=stake, value=stake * 2)
    return _say(wording, table, "roll", value=stake * 2)


def _moving(wording: Wording, table: Table, draft: Draft, quick: bool) -> str:
    if draft.steps:
        stage = "quick_draft" if quick else "draft" if draft.next_steps() else "drafted"
        return _say(wording, table, stage, roll=draft.roll, play=f"`{write_steps(draft.steps)}`")
    if quick:
        return _say(wording, table, "quick", roll=draft.roll)
    if table.match.barely_begun:
        example = str(draft.completions()[0])
        return _say(wording, table, "first_move", roll=draft.roll, example=example)
    return _say(wording, table, "move", roll=draft.roll)


def _restriction(wording: Wording, draft: Draft) -> str:
    """Why the buttons offer less than the roll seems to allow."""
    if on_bar := draft.start.mover[BAR]:
        return wording.say("prompt.bar_first", n=on_bar)
    first = draft.next_steps()[0]
    return "" if draft.then(first).next_steps() else wording.say("prompt.one_die", die=first.die)


def switched_on(wording: Wording, table: Table) -> str:
    told = []
    for key, seats in (
        ("prompt.auto_roll", [s for s in Seat if table.automatic[s].roll]),
        ("prompt.finishing", [s for s in Seat if table.automatic[s].finish]),
    ):
        if seats:
            told.append(wording.say(key, players=[table.sides[seat] for seat in seats]))
    waiting = table.automatic[table.match.actor.other]
    if waiting.roll or waiting.finish:
        # The board's own buttons are the mover's.
        told.append(wording.say("prompt.how_to_stop"))
    return "-# " + " · ".join(told) if told else ""
