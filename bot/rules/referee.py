"""Judges an action, and carries the match on to the next real choice."""

from bot.rules import actions, events, racing
from bot.rules.actions import BY_HAND, Automatic
from bot.rules.dice import Dice, Roll
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal, RuleCause
from bot.rules.events import Ending, Event
from bot.rules.match import Level, Match, Phase, Seat
from bot.rules.plays import plays_this_turn
from bot.rules.position import BAR, CHECKERS, OFF, Step
from bot.rules.typed.parsing import parse_play


def begin(start: Match, dice: Dice) -> tuple[Match, list[Event]]:
    """Throws the opening roll, or sets up the position if `start` is `from_position`."""
    referee = _Referee(start, dice)
    if start.from_position:
        referee.set_up(start)
    else:
        referee.begin_game(crawford=False)
    return referee.match, referee.events


def apply(
    match: Match,
    seat: Seat,
    action: actions.Action,
    dice: Dice,
    automatic: tuple[Automatic, Automatic] = BY_HAND,
) -> tuple[Match, list[Event]]:
    """Takes the action, then carries on to the next choice. Raises Refusal."""
    check(match, seat, action)
    referee = _Referee(match, dice)
    referee.perform(seat, action)
    referee.carry_on(automatic)
    return referee.match, referee.events


def carry_on(
    match: Match, dice: Dice, automatic: tuple[Automatic, Automatic]
) -> tuple[Match, list[Event]]:
    """Does what a player has just switched on. There are no events if nothing is due yet."""
    referee = _Referee(match, dice)
    referee.carry_on(automatic)
    return referee.match, referee.events


def check(match: Match, seat: Seat, action: actions.Action) -> None:
    """Refuses an action that this player may not take now, whatever checkers it moves."""
    if fault := _objection(match, seat, action):
        raise Refusal(fault, roll=match.roll)


def _objection(match: Match, seat: Seat, action: actions.Action) -> RuleCause | None:
    if match.over:
        return RuleCause.MATCH_OVER
    if isinstance(action, actions.Forfeit | actions.Cancel):
        return None
    if match.phase is Phase.BETWEEN:
        if isinstance(action, actions.NextGame):
            return RuleCause.READY_FOR_NEXT_GAME if match.ready[seat] else None
        return None if isinstance(action, actions.EndSession) else RuleCause.SESSION_BETWEEN_GAMES
    if isinstance(action, actions.NextGame | actions.EndSession):
        return RuleCause.GAME_UNFINISHED
    if isinstance(action, actions.Beaver) and not match.beavers:
        return RuleCause.NO_BEAVERS
    waited_for = seat is match.actor
    if match.resignation:
        if not waited_for:
            return RuleCause.RESIGNATION_PENDING
        return (
            None if isinstance(action, actions.AnswerResignation) else RuleCause.ANSWER_RESIGNATION
        )
    if match.phase is Phase.DOUBLED:
        if not waited_for:
            return RuleCause.DOUBLE_PENDING
        if isinstance(action, actions.Beaver):
            return None if match.may_beaver else RuleCause.BEAVER_OVER_LIMIT
        return None if isinstance(action, actions.AnswerDouble) else RuleCause.ANSWER_DOUBLE
    match action:
        case actions.AnswerResignation():
            return RuleCause.NO_RESIGNATION
        case actions.AnswerDouble() | actions.Beaver():
            return RuleCause.NO_DOUBLE
        case actions.Resign(level):
            return RuleCause.RESIGN_HIGHER if level <= match.declined[seat] else None
        case actions.Double() if fault := match.cube_objection(seat):
            return fault
        case _ if not waited_for:
            return RuleCause.NOT_YOUR_TURN
        case actions.Move():
            return None if match.phase is Phase.MOVE else RuleCause.ROLL_FIRST
        case _:
            return None if match.phase is Phase.ROLL else RuleCause.ALREADY_ROLLED


class _Referee:
    """Collects the events of one action, keeping the match up to date with them."""

    def __init__(self, match: Match, dice: Dice) -> None:
        self.match = match
        self.dice = dice
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.match = events.evolve(self.match, event)

    def begin_game(self, crawford: bool) -> None:
        self.record(events.GameBegan(self.match.game + 1, crawford))
        while self.match.roll is None:
            self.record(events.Opened(self.dice(self.match.rolls_drawn)))

    def set_up(self, start: Match) -> None:
        self.record(events.GameBegan(start.game + 1, start.crawford))
        doubled = start.phase is Phase.DOUBLED
        self.record(
            events.SetUp(start.position, start.cube, start.score, start.turn, start.roll, doubled)
        )
        if doubled:
            self.record(events.Doubled(start.turn, start.cube.value * 2))
        self.carry_on(BY_HAND)

    def perform(self, seat: Seat, action: actions.Action) -> None:
        match = self.match
        match action:
            case actions.Move(given):
                assert match.roll is not None
                if isinstance(given, str):
                    play = parse_play(match.position, match.roll, given)
                else:
                    play = Draft.of(match.position, match.roll, given).play()
                self.play(match.roll, play.steps)
            case actions.RollDice():
                self.roll()
            case actions.Double():
                self.record(events.Doubled(seat, match.cube.value * 2))
            case actions.AnswerDouble(take=True):
                self.record(events.Took(seat, match.cube.value * 2))
                # The doubler has had their cube decision, and now only rolls.
                self.roll()
            case actions.AnswerDouble():
                self.win_game(seat.other, Level.SINGLE, Ending.PASSED)
            case actions.Beaver():
                self.record(events.Beavered(seat, match.cube.value * 4))
                self.roll()
            case actions.Resign(level) if level >= match.most_at_stake(seat):
                self.win_game(seat.other, match.most_at_stake(seat), Ending.RESIGNED)
            case actions.Resign(level):
                self.record(events.ResignationOffered(seat, level))
            case actions.AnswerResignation(accept):
                assert match.resignation is not None
                if accept:
                    self.win_game(seat, match.resignation.level, Ending.RESIGNED)
                else:
                    self.record(events.ResignationDeclined(seat.other, match.resignation.level))
            case actions.NextGame():
                self.record(events.Readied(seat))
                if all(self.match.ready):
                    self.begin_game(crawford=False)
            case actions.EndSession():
                self.end_session()
            case actions.Forfeit(ending, may_cancel):
                self.forfeit(seat, ending, may_cancel)
            case actions.Cancel():
                self.record(events.MatchEnded(None))

    def carry_on(self, automatic: tuple[Automatic, Automatic]) -> None:
        """Rolls and moves until a player has a choice that they make for themselves."""
        while not self.match.over and not self.match.resignation:
            match = self.match
            allowed = automatic[match.turn]
            if match.phase is Phase.ROLL and allowed.waits:
                return
            if match.phase is Phase.ROLL and (allowed.roll or match.cube_objection(match.turn)):
                self.roll()
            elif match.phase is Phase.MOVE and match.roll:
                plays = plays_this_turn(match.position, match.roll)
                if len(plays) < 2:
                    self.play(match.roll, plays[0].steps if plays else (), forced=True)
                elif allowed.finish and not match.position.has_contact:
                    self.play(match.roll, racing.choose(plays).steps, automatic=True)
                else:
                    return
            else:
                for seat in Seat if match.phase is Phase.BETWEEN else ():
                    if automatic[seat].ready and not match.ready[seat]:
                        self.perform(seat, actions.NextGame())
                return

    def roll(self) -> None:
        self.record(events.Rolled(self.match.turn, self.dice(self.match.rolls_drawn)))

    def play(
        self, roll: Roll, steps: tuple[Step, ...], forced: bool = False, automatic: bool = False
    ) -> None:
        seat = self.match.turn
        left_on_bar = self.match.checkers(seat)[BAR] - sum(step.start == BAR for step in steps)
        self.record(events.Played(seat, roll, steps, forced, left_on_bar, automatic))
        if self.match.checkers(seat)[OFF] == CHECKERS:
            level = self.match.level_lost(seat.other)
            jacoby = level > Level.SINGLE and not self.match.gammons_count
            self.win_game(seat, Level.SINGLE if jacoby else level, Ending.BORNE_OFF, jacoby)

    def win_game(self, seat: Seat, level: Level, ending: Ending, jacoby: bool = False) -> None:
        self.record(events.GameWon(seat, level, level * self.match.cube.value, ending, jacoby))
        if self.match.session:
            return
        score, length = self.match.score, self.match.length
        if score[seat] >= length:
            self.record(events.MatchEnded(seat))
        else:
            first_at_match_point = score[seat] == length - 1 > score[seat.other]
            self.begin_game(crawford=self.match.has_cube and first_at_match_point)

    def end_session(self) -> None:
        leader = self.match.leader
        self.record(events.MatchEnded(leader, drawn=leader is None))

    def forfeit(self, loser: Seat, ending: Ending, may_cancel: bool) -> None:
        match, winner = self.match, loser.other
        if match.phase is Phase.BETWEEN:
            self.end_session()
        elif may_cancel and match.barely_begun and ending in (Ending.TIMED_OUT, Ending.ABANDONED):
            self.record(events.Stalled(loser))
            self.record(events.MatchEnded(None))
        elif match.length:
            points = max(match.length - match.score[winner], match.cube.value)
            self.record(events.GameWon(winner, Level.SINGLE, points, ending))
            self.record(events.MatchEnded(winner))
        else:
            self.win_game(winner, match.most_at_stake(loser), ending)
            if match.session:
                self.end_session()
