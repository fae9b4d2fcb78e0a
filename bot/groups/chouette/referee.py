"""Judges an action in a chouette, and carries the game on to the next real choice."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from bot.groups.chouette.game import BOX, TEAM, Game, Stake
from bot.groups.chouette.moves import (
    ChouetteAction,
    ChouetteCause,
    Follow,
    Happening,
    Report,
    WithdrawDouble,
)
from bot.rules import actions, events
from bot.rules import referee as checkers
from bot.rules.actions import Automatic
from bot.rules.dice import Dice
from bot.rules.errors import Refusal, RuleCause
from bot.rules.events import Event
from bot.rules.match import Level, Match, Phase, Resignation, Seat

_WAITING = Automatic(waits=True), Automatic(waits=True)


@dataclass(slots=True)
class Referee:
    """Changes a game, once for each public call. It raises Refusal before changing anything."""

    game: Game
    match: Match
    dice: Dice
    events: list[Event] = field(default_factory=list)
    """What happened in the checker play."""
    reports: list[Report] = field(default_factory=list)
    _last_winner: Seat = BOX

    def act(self, player: int, action: ChouetteAction, only: Collection[int] = ()) -> None:
        """Takes a player's action. With `only`, the box doubles or answers those opponents
        alone."""
        if self.game.over:
            raise Refusal(RuleCause.MATCH_OVER)
        own = self.game.stake_of(player)
        if own is None and player != self.game.box:
            raise Refusal(ChouetteCause.NOT_IN_THIS_GAME)
        seat, all_theirs = (TEAM, [own]) if own else (BOX, self.game.live)
        stakes = [stake for stake in all_theirs if own or not only or stake.player in only]
        match action:
            case Follow() | WithdrawDouble() if own is None:
                raise Refusal(ChouetteCause.NOT_CREW)
            case Follow(follows):
                self._follow(stakes[0], follows)
            case WithdrawDouble():
                self._change(stakes, will_double=False)
            case actions.Double() if own and player != self.game.captain:
                self._ask_to_double(own)
            case actions.AnswerDouble(take):
                self._answer_double(player, seat, stakes, take)
            case actions.AnswerResignation(accept):
                self._answer_resignation(player, seat, stakes, accept)
            case actions.Resign(level):
                self._resign(seat, all_theirs, level)
            case actions.Forfeit():
                self._resign(seat, all_theirs, Level.BACKGAMMON)
            case actions.Beaver():
                raise Refusal(RuleCause.NO_BEAVERS)
            case actions.Cancel() | actions.NextGame() | actions.EndSession():
                raise self._not_theirs()
            case _:
                self._take_turn(player, seat, stakes, action)
        self._carry_on()

    def crew_have_looked(self) -> None:
        self.game = replace(self.game, crew_may_look=False)
        self._carry_on()

    def answers_lapse(self) -> None:
        """Answers for crew who are out of time: a double is passed, and a resignation declined."""
        game = self.game
        late = [s for s in game.unanswered if s.asked is TEAM and not game.is_led(s)]
        late = [stake for stake in late if stake.player != game.captain]
        self._decline([stake for stake in late if stake.resignation], TEAM)
        doubled = [stake for stake in late if stake.doubled_by is not None]
        self._report(Happening.LATE_PASS, doubled)
        self._settle(doubled, BOX, Level.SINGLE)
        self._carry_on()

    def forfeit(self, player: int, why: Happening) -> None:
        """Settles a player's stake, or all of the box's, at the most that it could cost them."""
        own, is_box = self.game.stake_of(player), player == self.game.box
        if own or (is_box and not self.game.over):
            seat = BOX if is_box else TEAM
            self.reports.append(Report(why, (player,)))
            self._settle(
                [own] if own else self.game.live, seat.other, self.match.most_at_stake(seat)
            )
            self._carry_on()

    def _take_turn(
        self, player: int, seat: Seat, stakes: list[Stake], action: actions.Action
    ) -> None:
        if player not in self.game.awaited(self.match):
            raise self._not_theirs()
        if self.game.unanswered:
            raise Refusal(ChouetteCause.ANSWER_FIRST)
        if isinstance(action, actions.Move):
            self._play(action)
            return
        if self.match.phase is not Phase.ROLL:
            raise Refusal(RuleCause.ALREADY_ROLLED, roll=self.match.roll)
        if isinstance(action, actions.Double):
            if not (turned := [stake for stake in stakes if stake.may_be_turned_by(seat)]):
                raise Refusal(ChouetteCause.NO_CUBE_TO_TURN)
            if seat is BOX:
                self._double(turned, BOX)
            else:
                self._change(turned, will_double=True)
        self.game = replace(self.game, has_decided=True)

    def _not_theirs(self) -> Refusal:
        awaited = self.game.awaited(self.match)
        return Refusal(
            ChouetteCause.NOT_YOUR_DECISION if awaited else ChouetteCause.CREW_LOOKING,
            awaited=awaited,
        )

    def _not_asked(self, player: int) -> Refusal:
        """Returns the refusal for answering a question that was put to somebody else."""
        owes_another = player in self.game.awaited(self.match)
        return Refusal(ChouetteCause.ANSWER_FIRST) if owes_another else self._not_theirs()

    def _follow(self, own: Stake, follows: bool) -> None:
        was_led, gives_up_cube = self.game.is_led(own), follows and own.player != self.game.captain
        self._change([own], follows=follows, will_double=own.will_double and not gives_up_cube)
        if was_led and not follows:
            # They now answer for themselves, and their time to do so starts here.
            self._begin_a_wait()

    def _ask_to_double(self, own: Stake) -> None:
        if own.follows:
            raise Refusal(ChouetteCause.FOLLOWING, awaited=[self.game.captain])
        if own.asked is TEAM:
            raise Refusal(ChouetteCause.ANSWER_FIRST)
        if own.doubled_by is not None or not own.may_be_turned_by(TEAM):
            raise Refusal(ChouetteCause.NO_CUBE_TO_TURN)
        self._change([own], will_double=True)

    def _double(self, stakes: list[Stake], seat: Seat) -> None:
        self._change(stakes, doubled_by=seat, will_double=False)
        self._report(Happening.BOX_DOUBLED if seat is BOX else Happening.DOUBLED_BOX, stakes)
        self._begin_a_wait()

    def _answer_double(self, player: int, seat: Seat, stakes: list[Stake], take: bool) -> None:
        game = self.game
        if not (stakes := [stake for stake in stakes if stake.doubled_by is seat.other]):
            anyone = any(stake.doubled_by is not None for stake in game.live)
            raise self._not_asked(player) if anyone else Refusal(RuleCause.NO_DOUBLE)
        if game.is_led(stakes[0]):
            raise Refusal(ChouetteCause.FOLLOWING, awaited=[game.captain])
        if player == game.captain:
            stakes += [stake for stake in game.live if game.is_led(stake)]
        if take:
            self._report(Happening.BOX_TOOK if seat is BOX else Happening.TOOK, stakes)
            for stake in stakes:
                self._change([stake], doubled_by=None, owner=seat, value=2 * stake.value)
        else:
            self._report(Happening.BOX_PASSED if seat is BOX else Happening.PASSED, stakes)
            self._settle(stakes, seat.other, Level.SINGLE)

    def _resign(self, seat: Seat, stakes: list[Stake], level: Level) -> None:
        """An offer of the most that can still matter to a stake needs no answer."""
        most = self.match.most_at_stake(seat)
        final = [stake for stake in stakes if level >= stake.counts_as(most)]
        offered = [s for s in stakes if s not in final and level > s.declined[seat]]
        if any(stake.asked is seat for stake in stakes):
            raise Refusal(ChouetteCause.ANSWER_FIRST)
        if offered and self.game.unanswered:
            raise self._not_theirs()
        if not final and not offered:
            raise Refusal(RuleCause.RESIGN_HIGHER)
        self._report(Happening.BOX_RESIGNED if seat is BOX else Happening.RESIGNED, final)
        self._settle(final, seat.other, most)
        if offered:
            self._change(offered, resignation=Resignation(seat, level))
            self._begin_a_wait()

    def _answer_resignation(
        self, player: int, seat: Seat, stakes: list[Stake], accept: bool
    ) -> None:
        if not (stakes := [stake for stake in stakes if stake.resignation and stake.asked is seat]):
            anyone = any(stake.resignation for stake in self.game.live)
            raise self._not_asked(player) if anyone else Refusal(RuleCause.NO_RESIGNATION)
        if not accept:
            self._decline(stakes, seat)
            return
        self._report(Happening.RESIGNED if seat is BOX else Happening.BOX_RESIGNED, stakes)
        for stake in stakes:
            assert stake.resignation is not None
            self._settle([stake], seat, stake.resignation.level)
        self._resume_if_answered()

    def _decline(self, stakes: list[Stake], seat: Seat) -> None:
        self._report(Happening.BOX_DECLINED if seat is BOX else Happening.DECLINED, stakes)
        for stake in stakes:
            assert stake.resignation is not None
            declined = seat.other.put(stake.declined, int(stake.resignation.level))
            self._change([stake], resignation=None, declined=declined)
            self._resume_if_answered()

    def _resume_if_answered(self) -> None:
        if not self.game.unanswered:
            self._begin_a_wait()

    def _settle(self, stakes: Iterable[Stake], winner: Seat, level: Level) -> None:
        captain = self.game.captain
        for stake in stakes:
            points = stake.counts_as(level) * stake.value * (-1 if winner is BOX else 1)
            self._change(
                [stake], points=points, doubled_by=None, resignation=None, will_double=False
            )
            self._last_winner = winner
            if stake.asked is not None:
                self._resume_if_answered()
        if self.game.live and self.game.captain != captain:
            self._report(Happening.NEW_CAPTAIN, self.game.live[:1])
            if self.game.crew_may_look:
                # The old captain's choice had not taken effect, so the new one makes their own.
                self.game = replace(self.game, has_decided=False)
            self._begin_a_wait()

    def _carry_on(self) -> None:
        """Doubles and rolls until somebody has a choice."""
        while not self.game.over and not self.game.unanswered and self.match.phase is Phase.ROLL:
            game, turn = self.game, self.match.turn
            can_turn = [stake for stake in game.live if stake.may_be_turned_by(turn)]
            looking = [s for s in can_turn if not (s.follows or s.will_double or s is game.live[0])]
            if game.crew_may_look and not looking:
                game = self.game = replace(game, crew_may_look=False)
            if can_turn and (not game.has_decided or game.crew_may_look):
                return
            if turn is TEAM and game.doubling:
                self._double(game.doubling, TEAM)
            else:
                self._play(actions.RollDice())
        if self.game.over:
            self._end_the_checker_play()

    def _play(self, action: actions.Action) -> None:
        before = self.match
        self.match, happened = checkers.apply(before, before.turn, action, self.dice, _WAITING)
        self.events += happened
        self._begin_a_wait()
        if self.match.turns_played != before.turns_played:
            self._change(self.game.live, declined=(0, 0))
            self.game = replace(self.game, has_decided=False, crew_may_look=self.match.turn is TEAM)
        for won in (event for event in happened if isinstance(event, events.GameWon)):
            self._settle(self.game.live, won.seat, won.level)

    def _end_the_checker_play(self) -> None:
        """The match is recorded as resigned to the side that won the last stake."""
        self._begin_a_wait()
        if not self.match.over:
            winner = self._last_winner
            won = events.GameWon(winner, Level.SINGLE, 1, events.Ending.RESIGNED)
            for event in (won, events.MatchEnded(winner)):
                self.events.append(event)
                self.match = events.evolve(self.match, event)

    def _begin_a_wait(self) -> None:
        self.game = replace(self.game, step=self.game.step + 1)

    def _change(self, some: Iterable[Stake], **changes: Any) -> None:
        players = {stake.player for stake in some}
        stakes = [replace(s, **changes) if s.player in players else s for s in self.game.stakes]
        self.game = replace(self.game, stakes=tuple(stakes))

    def _report(self, what: Happening, stakes: Iterable[Stake]) -> None:
        if players := tuple(stake.player for stake in stakes):
            self.reports.append(Report(what, players))
