"""Positions with one clearly best answer, and what each answer is worth.

`rank`, `confirm` and `find` run in a worker. A `Puzzle` needs no engine afterwards.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from bot.engine import sage
from bot.engine.grading import Choice, answers_to
from bot.engine.opponent import Strength, decide
from bot.engine.verdicts import Candidate, Chances, CubeVerdict, Depth, merged
from bot.rules import actions, referee
from bot.rules.dice import seeded_dice
from bot.rules.match import Match, Phase
from bot.rules.plays import Play
from bot.rules.position import Step

LEAST_LEAD, MOST_LEAD = 0.06, 0.30
NEAR = 0.08
"""An answer that loses no more than this still scores."""

# Twice NEAR, so that a play which might score is judged as deeply as the best.
_CONTENDERS, _CONTENDERS_WITHIN = 5, 0.16
_LENGTHS = (0, 3, 5, 7)
# These levels err about as much as people do, so their games reach the positions that people's do.
_PLAYERS = (Strength.INTERMEDIATE, Strength.ADVANCED)
# The first turns of a game recur, so holding one back would take advice away from many games.
_OPENING_TURNS = 10
# Below these winning chances, the engine's own game does not stop to think about the cube.
_MIGHT_DOUBLE = 0.6
_TRIED = 12
"""How many of a game's positions are evaluated at most, which keeps a search short."""

Answer = Play | Choice
"""A play, or a cube action."""


@dataclass(frozen=True, slots=True)
class Option:
    choice: Choice
    steps: tuple[Step, ...]
    """A cube action has no steps."""
    loss: float
    chances: Chances
    """The chances of the player who chooses."""
    depth: Depth


@dataclass(frozen=True, slots=True)
class Puzzle:
    match: Match
    """The position, whose actor is the one to choose."""
    options: tuple[Option, ...]
    """Every legal answer, best first."""

    @property
    def is_cube(self) -> bool:
        return self.match.roll is None

    @property
    def lead(self) -> float:
        return self.options[1].loss if len(self.options) > 1 else 0

    def answer(self, option: Option) -> Answer:
        if option.choice is not Choice.PLAY:
            return option.choice
        return Play(option.steps, self.match.position.after(*option.steps))

    def place(self, answer: Answer) -> int:
        """Returns a legal answer's index in `options`. Plays with the same result are one
        answer."""
        if isinstance(answer, Choice):
            return [each.choice for each in self.options].index(answer)
        after = self.match.position.after
        return [after(*each.steps) for each in self.options].index(answer.result)

    def loss(self, answer: Answer) -> float:
        return self.options[self.place(answer)].loss

    def score(self, answer: Answer) -> int:
        place = self.place(answer)
        return 2 if place == 0 else int(self.options[place].loss <= NEAR)


def rank(match: Match, answer: Answer | None = None) -> Puzzle:
    """Ranks the answers to any decision, judging `answer` as deeply as the best."""
    if match.roll is None:
        return _of_cube(match, sage.confirm_cube(match, sage.judge_cube(match, deep=False)))
    ranked = sage.rank_plays(match, match.roll)
    return _of_plays(match, _deepened(match, ranked, answer))


def confirm(match: Match) -> Puzzle | None:
    """Returns the position as a puzzle, if two evaluations find the same answer clearly best."""
    first = _first_look(match)
    return _second_look(first) if first else None


def find(seed: int, cube: bool) -> Puzzle | None:
    """Looks for a puzzle in one game of the engine against itself. Another seed may do better."""
    random = Random(seed)
    met = [match for match in _own_game(random) if (match.roll is None) is cube]
    random.shuffle(met)
    return next(filter(None, map(confirm, met[:_TRIED])), None)


def _is_clear(puzzle: Puzzle) -> bool:
    return LEAST_LEAD <= puzzle.lead <= MOST_LEAD


def _first_look(match: Match) -> Puzzle | None:
    if match.over or (match.phase is Phase.ROLL and match.cube_objection(match.turn)):
        return None
    if match.roll:
        puzzle = _of_plays(match, sage.rank_plays(match, match.roll))
    else:
        puzzle = _of_cube(match, sage.judge_cube(match, deep=False))
    # Plays go on to 3-ply only when 2-ply finds them close.
    return puzzle if _is_clear(puzzle) and puzzle.options[0].depth is not Depth.THREE_PLY else None


def _second_look(first: Puzzle) -> Puzzle | None:
    second = rank(first.match)
    agrees = first.answer(first.options[0]) == second.answer(second.options[0])
    return second if agrees and _is_clear(second) else None


def _deepened(match: Match, ranked: list[Candidate], answer: Answer | None) -> list[Candidate]:
    if not ranked or ranked[0].depth is Depth.EXACT:
        return ranked
    close = [c for c in ranked[:_CONTENDERS] if ranked[0].equity - c.equity < _CONTENDERS_WITHIN]
    given = [c for c in ranked if isinstance(answer, Play) and c.play.result == answer.result]
    searched = [
        each if each.depth is Depth.THREE_PLY else sage.search_play(match, play, Depth.THREE_PLY)
        for play, each in {c.play: c for c in ranked[:2] + close + given}.items()
    ]
    return merged(ranked, searched)


def _of_plays(match: Match, ranked: list[Candidate]) -> Puzzle:
    options = (
        _option(Choice.PLAY, ranked[0].equity - c.equity, c.chances, c.depth, c.play.steps)
        for c in ranked
    )
    return Puzzle(match, tuple(options))


def _of_cube(match: Match, verdict: CubeVerdict) -> Puzzle:
    if match.phase is Phase.DOUBLED:
        worth = {choice: -equity for choice, equity in answers_to(verdict).items()}
        order, chances = sorted(worth, key=lambda each: -worth[each]), verdict.chances.swapped()
    else:
        worth = {Choice.DOUBLE: verdict.double, Choice.NO_DOUBLE: verdict.no_double}
        order, chances = [*worth] if verdict.should_double else [*reversed(worth)], verdict.chances
    options = tuple(
        _option(each, abs(worth[order[0]] - worth[each]), chances, verdict.depth) for each in order
    )
    return Puzzle(match, options)


def _option(
    choice: Choice, loss: float, chances: Chances, depth: Depth, steps: tuple[Step, ...] = ()
) -> Option:
    # The loss is rounded as it is shown, so that a score never contradicts its figure.
    short = (round(each, 4) for each in (chances.win, chances.gammon, chances.lose_gammon))
    return Option(choice, steps, round(max(loss, 0), 3), Chances(*short), depth)


def _own_game(random: Random) -> Iterator[Match]:
    """Yields the decisions that might be worth asking about, from a game between two of the
    computer's weaker levels, for money or at some score in a match."""
    dice = seeded_dice(random.randbytes(16), "puzzle")
    match, _ = referee.begin(Match(random.choice(_LENGTHS), True), dice)
    if match.length:
        # Neither side is at match point, so the cube is in play.
        first, second = random.choices(range(match.length - 1), k=2)
        match = replace(match, score=(first, second))
    players, chances = random.choices(_PLAYERS, k=2), [0.5, 0.5]
    while match.game == 1 and not match.over:
        if match.roll:
            ranked = sage.rank_plays(match, match.roll, deep=False)
            win = ranked[0].chances.win
            chances[match.turn], chances[match.turn.other] = win, 1 - win
            glanced = _of_plays(match, ranked[:2])
        elif chances[match.turn] >= _MIGHT_DOUBLE or match.phase is Phase.DOUBLED:
            glanced = _of_cube(match, sage.judge_cube(match, deep=False))
        else:
            match, _ = referee.apply(match, match.actor, actions.RollDice(), dice)
            continue
        if match.turns_played >= _OPENING_TURNS and _is_clear(glanced):
            yield match
        action = decide(match, players[match.actor], random.getrandbits(32))
        match, _ = referee.apply(match, match.actor, action, dice)
