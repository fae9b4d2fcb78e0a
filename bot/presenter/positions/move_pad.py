"""The pad on which a play is tapped: a key for each point, and a row of controls.

No label or place changes during a turn. It needs a draft, and nothing of a match.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.presenter.cards import MENU_LIMIT, ROW_LIMIT, Button, Menu, Row, Tone, in_rows
from bot.presenter.taps import Cancel, Done, Key, Moves, Tap, moves_of
from bot.presenter.wording import Wording
from bot.rules.drafts import SWAP, UNDO, Draft
from bot.rules.notation import write_steps
from bot.rules.plays import Play, legal_plays
from bot.rules.position import BAR, Step

MOST_KEYS = 15
"""Rare doubles need up to 20, and the rest then share a menu."""
USUAL_ROWS, PLAY_ROWS = 2, 3
ROW_WIDTH, BUTTON_WIDTH, LETTER_WIDTH, NARROW_WIDTH = 294, 34, 8.2, 5.5
"""These are roughly in pixels, on a phone that is 360 wide."""
MENU_LETTERS = 34
"""A closed menu shows this many there."""


@dataclass(frozen=True, slots=True)
class MovePad:
    redraft: Callable[[Moves], Tap]
    """The tap that shows a draft."""
    commit: Callable[[Moves], Tap]
    """The tap that makes a whole play."""
    quick: bool = False
    """Whether a play is made with no Done: as a whole, or by the key that leaves no choice."""

    def rows(
        self,
        wording: Wording,
        draft: Draft,
        beside: Sequence[Button] = (),
        spare: Sequence[Button] = (),
    ) -> list[Row]:
        """`beside` ends the row of controls, which is always the last.

        `spare` takes the place of Swap and Undo on a pad that has no keys.
        """
        plays = legal_plays(draft.start, draft.roll) if self.quick else []
        if as_buttons := self._whole_plays(plays):
            return [*as_buttons, self._keyless_controls(wording, draft, beside, spare)]
        keys, menus = self._keys(wording, draft), self._play_menus(wording, plays)
        if len(keys) + len(menus) <= USUAL_ROWS:
            keys += menus
        elif len(menus) == 1 or (menus and draft.roll.is_double):
            # A menu takes two taps, which keys seldom beat, and both together would be too tall.
            return [*menus, self._keyless_controls(wording, draft, beside, spare)]
        return [*keys, self._controls(wording, draft, beside)]

    def _play_menus(self, wording: Wording, plays: list[Play]) -> list[Row]:
        """Returns menus of the whole plays, or nothing if they would make the pad too tall."""
        if len(plays) > USUAL_ROWS * MENU_LIMIT:
            return []
        options = [self.play_button(play) for play in plays]
        parts = [options[at : at + MENU_LIMIT] for at in range(0, len(options), MENU_LIMIT)]
        if len(parts) == 1:
            return [Menu("plays", wording.say("menu.whole_play"), options)]
        return [Menu(f"plays{at}", _span(part), part) for at, part in enumerate(parts)]

    def play_button(self, play: Play) -> Button:
        return Button(str(play), self.commit(moves_of(play.steps)), Tone.GO)

    def _whole_plays(self, plays: list[Play]) -> list[Row]:
        """Returns a button for each play, or nothing if they would make the pad too tall."""
        rows: list[list[Button]] = []
        room = 0.0
        for play in plays:
            letters = (NARROW_WIDTH if each in " /()" else LETTER_WIDTH for each in str(play))
            width = BUTTON_WIDTH + sum(letters)
            if width > room or len(rows[-1]) == ROW_LIMIT:
                if len(rows) == PLAY_ROWS:
                    return []
                rows.append([])
                room = ROW_WIDTH
            rows[-1].append(self.play_button(play))
            room -= width
        return [*rows]

    def _keys(self, wording: Wording, draft: Draft) -> list[Row]:
        """A key that cannot move now stays enabled, so that a quick second tap counts."""
        steps = draft.steps_by_key()
        keys = [self._key_for(draft, point, steps.get(point)) for point in draft.keys]
        rows = in_rows(keys[:MOST_KEYS])
        if rest := keys[MOST_KEYS:]:
            rows.append(Menu("keys", wording.say("menu.other_points"), rest))
        return rows

    def _key_for(self, draft: Draft, point: int, step: Step | None) -> Button:
        name = "bar" if point == BAR else str(point)
        if step is None:
            return Button(name, self._key(point))
        tone = Tone.RISK if step.hit else Tone.MAIN
        if self.quick and draft.then(step).only_play():
            tone = Tone.GO
        return Button(name, self._key(point), tone, does=write_steps([step]))

    def _controls(self, wording: Wording, draft: Draft, beside: Sequence[Button]) -> list[Button]:
        done = Done(draft.undos, draft.swapped, self.commit(Moves(draft.moves)))
        last = Button(wording.say("button.done"), done, Tone.GO, enabled=draft.is_whole)
        if self.quick and not draft.is_whole:
            last = Button(str(draft.roll), done, enabled=False)
        return [
            Button(
                wording.say("button.swap"), self._key(SWAP[0]), enabled=not draft.roll.is_double
            ),
            Button(wording.say("button.undo"), self._key(UNDO[0])),
            last,
            *beside,
        ]

    def _keyless_controls(
        self, wording: Wording, draft: Draft, beside: Sequence[Button], spare: Sequence[Button]
    ) -> list[Button]:
        swap, undo, *rest = self._controls(wording, draft, beside)
        return [*(spare or [replace(swap, enabled=False), replace(undo, enabled=False)]), *rest]

    def _key(self, key: int) -> Key:
        return Key(key, self.redraft(Moves(())))


def _span(options: Sequence[Button]) -> str:
    """Names a menu by its first option, and by its last if there is room for that."""
    both = f"{options[0].label} … {options[-1].label}"
    return both if len(both) <= MENU_LETTERS else f"{options[0].label} …"


def label(text: str) -> Button:
    """Returns a disabled button. It keeps a decision away from where Roll or Done just was."""
    return Button(text, Cancel(), enabled=False)
