"""Taps a turn, counted on the real buttons over self-play. Run `python -m benchmarks.taps`."""

from dataclasses import dataclass
from random import Random

from bot.app.matches.table import BoardRef
from bot.presenter.cards import Button, Menu
from bot.presenter.matches.controls import move_pad
from bot.presenter.taps import Commit, Redraft, Tap
from bot.presenter.wording import Wording
from bot.rules import Play, actions, legal_plays, referee
from bot.rules.dice import seeded_dice
from bot.rules.drafts import Draft
from bot.rules.match import Match, Phase


@dataclass
class Count:
    turns: int = 0
    chosen: int = 0
    taps: int = 0
    rolls: int = 0


def forward_taps(draft: Draft, quick: bool) -> list[tuple[bool, Draft]]:
    """For each enabled button or option but Undo: whether it commits, and its draft."""
    buttons: list[Button] = []
    for row in move_pad(BoardRef(1, 1), quick).rows(Wording(), draft):
        buttons += row.options if isinstance(row, Menu) else row
    taps = []
    for tap in (Tap.read(str(button.tap)) for button in buttons if button.enabled):
        assert isinstance(tap, Redraft | Commit)
        after = Draft.of(draft.start, draft.roll, tap.moves)
        if len(after.steps) >= len(draft.steps):
            taps.append((isinstance(tap, Commit), after))
    return taps


def taps_to_make(match: Match, quick: bool, play: Play, random: Random) -> int:
    """The player taps any button that leads to the play, and does not plan for fewer taps."""
    assert match.roll is not None
    draft, committed, taps = Draft(match.position, match.roll), False, 0
    while not committed:
        options = forward_taps(draft, quick)
        random.shuffle(options)
        committed, draft = next(
            (commits, after)
            for commits, after in options
            if any(each.result == play.result for each in after.completions())
        )
        taps += 1
    return taps


def self_play(games: int, quick: bool) -> Count:
    """Random legal plays, with a cube that stays centred, so that every turn needs Roll."""
    random, count = Random(1), Count()
    for _ in range(games):
        dice = seeded_dice(random.randbytes(32), "")
        match, _ = referee.begin(0, True, dice)
        while not match.over:
            action: actions.Action = actions.RollDice()
            if match.phase is Phase.MOVE and match.roll:
                play = random.choice(legal_plays(match.position, match.roll))
                count.chosen += 1
                count.taps += taps_to_make(match, quick, play, random)
                action = actions.Move(str(play))
            else:
                count.rolls += 1
            match, _ = referee.apply(match, match.actor, action, dice)
        count.turns += match.turns_played
    return count


def main() -> None:
    for name, quick, target in (("Standard", False, 3.4), ("Quick", True, 2.0)):
        count = self_play(60, quick)
        print(
            f"{name}: {count.taps / count.chosen:.2f} taps a turn with a choice (target {target}),"
            f" {count.taps / count.turns:.2f} over all {count.turns} turns,"
            f" {(count.taps + count.rolls) / count.turns:.2f} with Roll before each"
        )


if __name__ == "__main__":
    main()
