"""Taps a turn and a game, counted on the real buttons. Run `python -m benchmarks.taps`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from random import Random
from statistics import mean, median
from typing import NamedTuple

from bot.app.matches.table import BoardRef
from bot.engine.opponent import Strength, decide
from bot.presenter.cards import Menu
from bot.presenter.matches.controls import move_pad
from bot.presenter.matches.taps import Commit
from bot.presenter.positions.move_pad import label
from bot.presenter.taps import Done, Key, Tap
from bot.presenter.wording import Wording
from bot.rules import Play, actions, legal_plays, parse_play, referee
from bot.rules.actions import Automatic
from bot.rules.dice import seeded_dice
from bot.rules.drafts import ANY_DIE, UNDO, Draft
from bot.rules.match import Match, Phase

ENGLISH = Wording()
GAME_TARGET = 36
TURN_TARGETS = {False: 3.4, True: 2.0}
"""They are for the standard pad, and for quick mode."""


@dataclass
class Count:
    turns: int = 0
    chosen: int = 0
    taps: int = 0
    rolls: int = 0


class Way(NamedTuple):
    taps: int
    """A menu takes two, one to open it and one to choose."""
    labels: tuple[str, ...]


def forward_taps(draft: Draft, quick: bool, wording: Wording) -> Iterator[tuple[Way, Draft | Play]]:
    """Yields each enabled button or option but Undo, with the draft or play that it gives."""
    for row in move_pad(BoardRef(1, 1), quick).rows(wording, draft):
        taps, buttons = (2, row.options) if isinstance(row, Menu) else (1, row)
        for button in (button for button in buttons if button.enabled):
            way, tap = Way(taps, (button.label,)), Tap.read(str(button.tap))
            tap = tap.play if isinstance(tap, Done) else tap
            if isinstance(tap, Commit):
                yield way, Draft.of(draft.start, draft.roll, tap.moves).play()
            elif isinstance(tap, Key) and tap.key != UNDO[0]:
                after = draft.after((tap.key, ANY_DIE))
                yield way, (quick and after.only_play()) or after


def shortest_way(match: Match, quick: bool, play: Play, wording: Wording = ENGLISH) -> Way:
    assert match.roll is not None
    seen = set()
    ways: list[tuple[Way, Draft | Play]] = [(Way(0, ()), Draft(match.position, match.roll))]
    while True:
        way, reached = heappop(ways)
        if isinstance(reached, Play):
            if reached.result == play.result:
                return way
        elif (state := (reached.position, reached.dice_left)) not in seen:
            seen.add(state)
            if any(each.result == play.result for each in reached.completions()):
                for more, after in forward_taps(reached, quick, wording):
                    heappush(ways, (Way(way.taps + more.taps, way.labels + more.labels), after))


def self_play(games: int, quick: bool) -> Count:
    """Random legal plays, with a cube that stays centred, so that every turn needs Roll."""
    random, count = Random(1), Count()
    for _ in range(games):
        dice = seeded_dice(random.randbytes(32), "")
        match, _ = referee.begin(Match(0, True), dice)
        while not match.over:
            action: actions.Action = actions.RollDice()
            if match.phase is Phase.MOVE and match.roll:
                play = random.choice(legal_plays(match.position, match.roll))
                count.chosen += 1
                count.taps += shortest_way(match, quick, play).taps
                action = actions.Move(str(play))
            else:
                count.rolls += 1
            match, _ = referee.apply(match, match.actor, action, dice)
        count.turns += match.turns_played
    return count


def taps_in_a_game(random: Random) -> list[int]:
    """Each player's taps, with quick mode, Auto-roll and Finish for me.

    Each switch is tapped at the first chance to use it, behind More if the board has no room for
    it. Nobody doubles, so no game is cut short.
    """
    dice = seeded_dice(random.randbytes(32), "")
    match, _ = referee.begin(Match(0, True), dice)
    taps, automatic = [0, 0], (Automatic(), Automatic())
    while not match.over:
        seat = match.actor
        if match.roll and match.position.has_contact:
            move = decide(match, Strength.ADVANCED, random.getrandbits(32))
            assert isinstance(move, actions.Move) and isinstance(move.play, str)
            play = parse_play(match.position, match.roll, move.play)
            taps[seat] += shortest_way(match, True, play).taps
            match, _ = referee.apply(match, seat, move, dice, automatic)
        else:
            switch = {"finish" if match.roll else "roll": True}
            taps[seat] += 1 if match.roll is None or _has_room_for_an_aid(match) else 2
            automatic = seat.put(automatic, replace(automatic[seat], **switch))
            match, _ = referee.carry_on(match, dice, automatic)
    return taps


def _has_room_for_an_aid(match: Match) -> bool:
    aid, draft = label("aid"), Draft(match.position, match.roll)
    return aid in move_pad(BoardRef(1, 1), quick=True).rows(ENGLISH, draft, spare=[aid])[-1]


def whole_games(games: int) -> list[int]:
    random = Random(1)
    return [taps for _ in range(games) for taps in taps_in_a_game(random)]


def main() -> None:
    missed = False
    for name, quick in (("Standard", False), ("Quick", True)):
        count, target = self_play(60, quick), TURN_TARGETS[quick]
        missed |= count.taps / count.chosen > target
        print(
            f"{name}: {count.taps / count.chosen:.2f} taps a turn with a choice (target {target}),"
            f" {count.taps / count.turns:.2f} over all {count.turns} turns,"
            f" {(count.taps + count.rolls) / count.turns:.2f} with Roll before each"
        )
    games = whole_games(200)
    print(
        f"Quick, with both switches: {mean(games):.1f} taps a player a game (target {GAME_TARGET}),"
        f" median {median(games):g}, worst {max(games)},"
        f" {mean(taps <= GAME_TARGET for taps in games):.0%} within the target"
    )
    if missed or mean(games) > GAME_TARGET:
        raise SystemExit("MISSED: a turn or a game takes too many taps.")


if __name__ == "__main__":
    main()
