"""The buttons under a board."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.app.tables import Table
from bot.presenter.cards import ROW_LIMIT, Button, Menu, Row, Tone, Verb, in_rows, tap
from bot.presenter.voice import Voice
from bot.rules.drafts import Draft
from bot.rules.match import Phase
from bot.rules.notation import write_steps
from bot.rules.plays import Play
from bot.rules.position import Step

FEW_PLAYS = 15
"""In quick mode, whole plays are offered once no more than this many remain."""


def write_moves(steps: Iterable[Step]) -> str:
    """A draft as part of a button's ID: a letter for each step's start, then its die."""
    return "".join(f"{chr(ord('a') + step.start)}{step.die}" for step in steps)


def read_moves(text: str) -> tuple[tuple[int, int], ...]:
    pairs = zip(text[::2], text[1::2], strict=True)
    return tuple((ord(start) - ord("a"), int(die)) for start, die in pairs)


def board_rows(voice: Voice, table: Table, draft: Draft | None, late: bool = False) -> list[Row]:
    """`late` adds Claim, for the opponent of a player who is out of time."""
    match = table.match

    def button(verb: Verb, tone: Tone = Tone.PLAIN) -> Button:
        return Button(voice.say(f"button.{verb}"), tap(verb, *table.ref), tone)

    # A row has room for one more.
    extra = [] if table.terms.rated else [button(Verb.HINT)]
    if late:
        extra = [button(Verb.CLAIM, Tone.RISK)]

    def offer(what: str, *answers: Button) -> list[Row]:
        return [[_label(what), *answers], [button(Verb.VIEW), *extra]]

    if match.over:
        return [[button(Verb.REMATCH, Tone.MAIN), button(Verb.REVIEW)]]
    if table.computer_to_act:
        return []
    if match.resignation:
        points = voice.say("button.points", n=match.cube.value * match.resignation.level)
        return offer(points, button(Verb.AGREE, Tone.GO), button(Verb.PLAY_ON))
    if match.phase is Phase.DOUBLED:
        answers = button(Verb.TAKE, Tone.GO), button(Verb.ASK_PASS, Tone.RISK)
        return offer(f"×{match.cube.value * 2}", *answers)
    always = [button(Verb.VIEW), button(Verb.ASK_RESIGN), *extra]
    if draft is None:
        return [[button(Verb.ROLL, Tone.MAIN), button(Verb.ASK_DOUBLE), *always]]
    return _move_rows(voice, table, draft, always)


def play_button(ref: Sequence[int], play: Play) -> Button:
    return Button(str(play), tap(Verb.PLAY, *ref, write_moves(play.steps)), Tone.GO)


def _label(text: str) -> Button:
    """Fills the place where Roll sat, so that a hasty second tap there commits nothing."""
    return Button(text, tap(Verb.CANCEL), enabled=False)


def _move_rows(voice: Voice, table: Table, draft: Draft, always: list[Button]) -> list[Row]:
    def go(verb: Verb, steps: Iterable[Step]) -> str:
        return tap(verb, *table.ref, write_moves(steps))

    undo = Button(
        voice.say("button.undo"), go(Verb.STEP, draft.steps[:-1]), enabled=bool(draft.steps)
    )
    if table.actor.quick and len(plays := draft.completions()) <= FEW_PLAYS:
        choices = [play_button(table.ref, play) for play in plays]
        return [*in_rows([_label(str(draft.roll)), *choices]), [undo, *always]]

    steps = draft.next_steps()
    groups: dict[int, list[Button]] = {}
    for die, its_steps in groupby(steps, key=lambda step: step.die):
        groups[die] = []
        for step in its_steps:
            longer = draft.then(step)
            commits = table.actor.quick and not longer.next_steps()
            groups[die].append(
                Button(
                    write_steps([step]),
                    go(Verb.PLAY if commits else Verb.STEP, longer.steps),
                    Tone.GO if commits else Tone.MAIN,
                    emoji=f"{die}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}",
                )
            )
    rows: list[Row] = [row for buttons in groups.values() for row in in_rows(buttons)]
    if len(rows) >= ROW_LIMIT:
        rows = [
            Menu(f"die{die}", voice.say("menu.die", die=die), buttons)
            for die, buttons in groups.items()
        ]
    if table.actor.quick:
        return [*rows, [undo, *always]]
    done = Button(voice.say("button.done"), go(Verb.PLAY, draft.steps), Tone.GO, enabled=not steps)
    return [*rows, [undo, done, *always]]
