"""Taps a turn, counted on the real buttons over self-play. Run `python -m benchmarks.taps`."""

from dataclasses import dataclass
from random import Random

from bot.app.tables import Table
from bot.presenter.cards import Button, Menu, Verb
from bot.presenter.controls import board_rows, read_moves
from bot.presenter.voice import Voice
from bot.rules import Play, actions, legal_plays, referee
from bot.rules.dice import seeded_dice
from bot.rules.drafts import Draft
from bot.rules.match import Match, Phase
from data.matches import MatchRow
from data.players import Player
from data.servers import Server


@dataclass
class Count:
    turns: int = 0
    chosen: int = 0
    taps: int = 0
    rolls: int = 0


def table_for(match: Match, quick: bool) -> Table:
    row = MatchRow._make([1] * len(MatchRow._fields))._replace(clock="none")
    players = Player(1, 1, "White", "white", quick=quick), Player(2, 2, "Black", "", quick=quick)
    return Table(row, Server(1), players, match)


def forward_taps(table: Table, draft: Draft) -> list[tuple[bool, Draft]]:
    """For each enabled button or option but Undo: whether it commits, and its draft."""
    buttons: list[Button] = []
    for row in board_rows(Voice(), table, draft):
        buttons += row.options if isinstance(row, Menu) else row
    taps = []
    for button in buttons:
        verb, moves = button.tap.split(":")[0], button.tap.split(":")[-1]
        if button.enabled and verb in (Verb.STEP, Verb.PLAY):
            after = Draft.of(draft.start, draft.roll, read_moves(moves))
            if len(after.steps) >= len(draft.steps):
                taps.append((verb == Verb.PLAY, after))
    return taps


def taps_to_make(table: Table, play: Play, random: Random) -> int:
    """The player taps any button that leads to the play, and does not plan for fewer taps."""
    assert table.match.roll is not None
    draft, committed, taps = Draft(table.match.position, table.match.roll), False, 0
    while not committed:
        options = forward_taps(table, draft)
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
                count.taps += taps_to_make(table_for(match, quick), play, random)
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
