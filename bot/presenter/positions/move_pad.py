"""The buttons that build a play step by step. They need a draft, and nothing of a match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.presenter.cards import ROW_LIMIT, Button, Menu, Row, Tone, in_rows
from bot.presenter.taps import Cancel, Moves, Tap, moves_of
from bot.presenter.wording import Wording
from bot.rules.drafts import Draft
from bot.rules.notation import write_steps
from bot.rules.plays import Play
from bot.rules.position import Step

FEW_PLAYS = 19
"""In quick mode, whole plays are offered once no more than this many remain.

With the roll's label they fill four rows, which is all the room there is.
"""


@dataclass(frozen=True, slots=True)
class MovePad:
    redraft: Callable[[Moves], Tap]
    """The tap that shows another draft."""
    commit: Callable[[Moves], Tap]
    """The tap that makes a whole play."""
    quick: bool = False

    def rows(self, wording: Wording, draft: Draft, beside: Sequence[Button] = ()) -> list[Row]:
        """`beside` shares the last row with Undo and Done."""
        back = self.redraft(moves_of(draft.steps[:-1]))
        undo = Button(wording.say("button.undo"), back, enabled=bool(draft.steps))
        if self.quick and len(plays := draft.completions()) <= FEW_PLAYS:
            choices = map(self.play_button, plays)
            return [*in_rows([label(str(draft.roll)), *choices]), [undo, *beside]]

        steps = draft.next_steps()
        by_die = {
            die: [self._step_button(draft, step) for step in its_steps]
            for die, its_steps in groupby(steps, key=lambda step: step.die)
        }
        rows = [row for buttons in by_die.values() for row in in_rows(buttons)]
        if len(rows) >= ROW_LIMIT:
            rows = [
                Menu(f"die{die}", wording.say("menu.die", die=die), buttons)
                for die, buttons in by_die.items()
            ]
        if self.quick:
            return [*rows, [undo, *beside]]
        whole = self.commit(moves_of(draft.steps))
        done = Button(wording.say("button.done"), whole, Tone.GO, enabled=not steps)
        return [*rows, [undo, done, *beside]]

    def play_button(self, play: Play) -> Button:
        return Button(str(play), self.commit(moves_of(play.steps)), Tone.GO)

    def _step_button(self, draft: Draft, step: Step) -> Button:
        longer = draft.then(step)
        commits = self.quick and not longer.next_steps()
        return Button(
            write_steps([step]),
            (self.commit if commits else self.redraft)(moves_of(longer.steps)),
            Tone.GO if commits else Tone.MAIN,
            emoji=f"{step.die}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}",
        )


def label(text: str) -> Button:
    """A disabled button where Roll was, so that tapping Roll twice cannot commit anything."""
    return Button(text, Cancel(), enabled=False)
