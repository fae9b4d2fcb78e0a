"""Grades the decisions of a match, one turn at a time so that the work can be interrupted.

PR follows eXtreme Gammon: 500 times the equity lost for each decision that was not obvious.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from statistics import fmean

from bot.engine import sage
from bot.engine.verdicts import SAME_EQUITY, SMALLEST_ERROR, Candidate, Chances, CubeVerdict, Depth
from bot.rules import events
from bot.rules.dice import Roll
from bot.rules.events import Ending, Event
from bot.rules.match import Match, Phase, Seat
from bot.rules.position import Step

# Plays are no decision when the best ten differ by less than this.
_SAME_PLAYS = 0.0001
_OBVIOUS_CUBE = 0.2
_HOPELESS = -0.9
# Below this 1-ply winning chance, not doubling is obvious unless the match score makes it urgent.
_NOWHERE_NEAR = 0.45
# Under the Jacoby rule even the underdog may double, to make gammons count.
_NOWHERE_NEAR_JACOBY = 0.35
# A play that was made and leads by this much at 1-ply is not searched deeper.
_CLEARLY_BEST = 0.06
_LEADERS = 3


class Choice(StrEnum):
    PLAY = auto()
    NO_DOUBLE = auto()
    DOUBLE = auto()
    TAKE = auto()
    PASS = auto()
    BEAVER = auto()


class Lapse(StrEnum):
    """What was wrong with a choice. The first six name the choice, whose usual rival was better."""

    PLAY = auto()
    NO_DOUBLE = auto()
    DOUBLE = auto()
    TAKE = auto()
    PASS = auto()
    BEAVER = auto()
    """A plain take was right."""
    BEAVER_FOR_PASS = auto()
    MISSED_BEAVER = auto()
    DOUBLE_INTO_BEAVER = auto()


def answers_to(verdict: CubeVerdict) -> dict[Choice, float]:
    """Returns the doubler's equity after each answer that is allowed."""
    answers = {Choice.TAKE: verdict.take, Choice.PASS: verdict.drop}
    return answers | {Choice.BEAVER: verdict.beaver} if verdict.may_beaver else answers


@dataclass(slots=True)
class Turn:
    before: Match
    """The match as it stood before the roll and any double."""
    opening: bool = False
    doubled: bool = False
    answer: Choice | None = None
    rolled: Match | None = None
    steps: tuple[Step, ...] | None = None
    """None if the player made no play, or left it to the racing rule."""
    set_up: bool = False
    """The roll or the double came with a set position, so it was nobody's luck or choice."""


@dataclass(frozen=True, slots=True)
class Valuation:
    """The engine's figures for one alternative, for the player on turn."""

    value: float
    """Its equity; but for the cube in a match, the chance of winning the match."""
    chances: Chances
    depth: Depth


@dataclass(frozen=True, slots=True)
class RankedPlay:
    place: int | None
    """Its place among the legal plays, from 1. Older reviews know it only for the best."""
    steps: tuple[Step, ...]
    worth: Valuation


@dataclass(frozen=True, slots=True)
class Decision:
    match: Match
    """What the player saw. Its actor is the one who chose."""
    choice: Choice
    loss: float
    played: tuple[Step, ...] = ()
    best: tuple[Step, ...] = ()
    values: tuple[Valuation, ...] = field(default=(), compare=False)
    """The best play and the one made; or no double, and double and take. Old reviews have none."""
    leaders: tuple[RankedPlay, ...] = field(default=(), compare=False)
    """For an error in checker play, the best few plays and the one made, best first."""
    equities: tuple[float, ...] = field(default=(), compare=False)
    """For the cube, the doubler's equity after no double, a take, a pass and any beaver."""

    @property
    def lapse(self) -> Lapse:
        if len(self.equities) < 4:
            return Lapse(self.choice)
        _, take, drop, beaver = self.equities
        if self.choice is Choice.BEAVER and drop < take:
            return Lapse.BEAVER_FOR_PASS
        if self.choice is Choice.DOUBLE and beaver < take:
            return Lapse.DOUBLE_INTO_BEAVER
        if self.choice in (Choice.TAKE, Choice.PASS) and beaver < take:
            return Lapse.MISSED_BEAVER
        return Lapse(self.choice)


@dataclass(slots=True)
class Grade:
    seat: Seat
    game: int
    chance: float
    """The chance that the challenger wins, before the roll."""
    luck: float = 0
    """The equity that the roll gave beyond the average roll, with the cube's value as 1."""
    decisions: list[Decision] = field(default_factory=list)
    match_luck: float | None = None
    """The roll's luck in chances of winning the match. It is None in a money game."""


def turns_of(match: Match, log: Iterable[Event]) -> list[Turn]:
    turns: list[Turn] = []
    for event in log:
        before, match = match, events.evolve(match, event)
        match event:
            case events.Opened() if match.roll:
                start = replace(match, roll=None, phase=Phase.ROLL)
                turns.append(Turn(start, opening=True, rolled=match))
            case events.SetUp(roll=roll, doubled=doubled) if roll or doubled:
                start = replace(match, roll=None, phase=Phase.ROLL)
                turns.append(Turn(start, rolled=match if roll else None, set_up=True))
            case events.Doubled() if turns and turns[-1].set_up and turns[-1].before == before:
                turns[-1].doubled = True
            case events.Doubled():
                turns.append(Turn(before, doubled=True))
            # A raccoon is logged as a take after the beaver, and is not graded.
            case events.Took() if turns[-1].answer is None:
                turns[-1].answer = Choice.TAKE
            case events.Beavered() if turns[-1].answer is None:
                turns[-1].answer = Choice.BEAVER
            case events.GameWon(ending=Ending.PASSED) if turns[-1].answer is None:
                turns[-1].answer = Choice.PASS
            case events.GameWon(seat) if turns and _is_passed_beaver(turns[-1], seat):
                turns[-1].answer = Choice.BEAVER
            case events.Rolled() if turns and turns[-1].answer and turns[-1].rolled is None:
                turns[-1].rolled = match
            case events.Rolled():
                turns.append(Turn(before, rolled=match))
            case events.Played(steps=steps, automatic=False):
                turns[-1].steps = steps
    return turns


def _is_passed_beaver(turn: Turn, winner: Seat) -> bool:
    """Other programs let a beaver be passed, which is logged as a take that wins at once."""
    won_at_once = turn.rolled is None and winner is not turn.before.turn
    return turn.before.beavers and turn.answer is Choice.TAKE and won_at_once


def grade(turn: Turn) -> Grade:
    match = turn.rolled or turn.before
    glances = sage.glance_at_rolls(match)
    equity, win = _average(glances, turn.opening)
    if turn.opening:
        # Winning the opening roll is luck too: either player might have.
        theirs = _average(sage.glance_at_rolls(replace(match, turn=match.turn.other)), True)
        equity, win = (equity - theirs[0]) / 2, (win + 1 - theirs[1]) / 2
    if turn.set_up and match.roll and not turn.doubled:
        equity, win = glances[match.roll.dice]
    luck = glances[match.roll.dice][0] - equity if match.roll else 0
    chance = sage.match_chance(match, equity) if match.length else win
    graded = Grade(match.turn, match.game, 1 - chance if match.turn else chance, luck)
    if match.length:
        graded.match_luck = sage.match_chance(match, equity + luck) - chance
    if turn.doubled or (not turn.opening and not turn.set_up and _might_double(turn.before, win)):
        graded.decisions += _confirmed_cube_decisions(turn)
    if match.roll and turn.steps:
        graded.decisions += _play_decision(match, match.roll, turn.steps)
    return graded


def _average(glances: sage.Glances, opening: bool) -> tuple[float, float]:
    """Returns the mean equity and winning chance of the 36 rolls, or the 30 that open a game."""
    rolls = [
        glance
        for dice, glance in glances.items()
        for _ in range(2 if len(dice) == 2 else not opening)
    ]
    return fmean(equity for equity, _ in rolls), fmean(win for _, win in rolls)


def _might_double(match: Match, win: float) -> bool:
    """Saves the engine's slowest call where it could only say that nothing was missed."""
    urgent = 0 < match.length <= match.score[match.turn.other] + 4 * match.cube.value
    least = _NOWHERE_NEAR if match.gammons_count else _NOWHERE_NEAR_JACOBY
    return match.may_double_anywhere and (urgent or win >= least)


def _confirmed_cube_decisions(turn: Turn) -> list[Decision]:
    verdict = sage.judge_cube(turn.before)
    if any(each.loss >= SMALLEST_ERROR for each in _cube_decisions(turn, verdict)):
        verdict = sage.confirm_cube(turn.before, verdict)
    return _cube_decisions(turn, verdict)


def _cube_decisions(turn: Turn, verdict: CubeVerdict) -> list[Decision]:
    if turn.answer is Choice.BEAVER:
        # Another program may have allowed it beyond our limit on the cube.
        verdict = replace(verdict, may_beaver=True)
    decisions, values, answers = [], _cube_values(turn.before, verdict), answers_to(verdict)
    equities = verdict.no_double, *answers.values()
    chosen = verdict.double if turn.doubled else verdict.no_double
    loss = max(verdict.double, verdict.no_double) - chosen
    margin = verdict.no_double - verdict.double
    hopeless = max(verdict.no_double, verdict.take) < _HOPELESS
    obvious = abs(margin) < SAME_EQUITY or margin > _OBVIOUS_CUBE or hopeless
    if not turn.set_up and (loss >= SAME_EQUITY or not obvious):
        choice = Choice.DOUBLE if turn.doubled else Choice.NO_DOUBLE
        decisions.append(Decision(turn.before, choice, loss, values=values, equities=equities))
    if turn.answer and max(answers.values()) - verdict.double >= SAME_EQUITY:
        loss = answers[turn.answer] - verdict.double
        asked = replace(turn.before, phase=Phase.DOUBLED)
        decisions.append(Decision(asked, turn.answer, loss, values=values, equities=equities))
    return decisions


def _cube_values(match: Match, verdict: CubeVerdict) -> tuple[Valuation, ...]:
    return tuple(
        Valuation(
            sage.match_chance(match, equity) if match.length else equity,
            verdict.chances,
            verdict.depth,
        )
        for equity in (verdict.no_double, verdict.take)
    )


def _play_decision(match: Match, roll: Roll, steps: tuple[Step, ...]) -> list[Decision]:
    result, ranked = match.position.after(*steps), sage.rank_plays(match, roll, deep=False)
    # A play that an earlier version of the rules allowed has no ranking, and is left out.
    made = next((each for each in ranked if each.play.result == result), None)
    if len(ranked) < 2 or made is None:
        return []
    if made is not ranked[0] or made.equity - ranked[1].equity < _CLEARLY_BEST:
        ranked, made = sage.judge_play(match, ranked, result)
    best = ranked[0]
    if best.equity - ranked[:10][-1].equity < _SAME_PLAYS:
        return []
    loss, values = max(best.equity - made.equity, 0), (_valued(best), _valued(made))
    leaders = tuple(
        RankedPlay(place, steps if each is made else each.play.steps, _valued(each))
        for place, each in enumerate(ranked, 1)
        if loss >= SMALLEST_ERROR and (place <= _LEADERS or each is made)
    )
    return [Decision(match, Choice.PLAY, loss, steps, best.play.steps, values, leaders)]


def _valued(candidate: Candidate) -> Valuation:
    return Valuation(candidate.equity, candidate.chances, candidate.depth)
