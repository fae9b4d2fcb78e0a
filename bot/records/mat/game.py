"""Replays the plays and cube actions of one game."""

import re

from bot.records.errors import BadRecord, RecordCause
from bot.records.mat.dice import DiceCheck
from bot.records.mat.illegal import steps_as_written
from bot.records.mat.set_up import SetBoard
from bot.records.mat.syntax import Entry, EntryKind
from bot.records.record import Remark, RemarkKind
from bot.rules import events
from bot.rules.dice import Roll
from bot.rules.errors import IllegalPlay, Refusal, RuleCause
from bot.rules.events import Ending, Event, GameWon
from bot.rules.match import Level, Match, Phase, Seat
from bot.rules.notation import write_steps
from bot.rules.plays import Play, legal_plays
from bot.rules.position import CHECKERS, OFF, Step
from bot.rules.typed.parsing import AmbiguousPlay, parse_play

# The most that a position ID can hold.
MAX_CUBE = 2**15

_ROLL = re.compile(r"([1-6])-?([1-6]) ?: ?(.*)")
_NO_PLAY = re.compile(r"\(?(?:\?*|-*|can(?:not|'t) move|no (?:move|play)|dances?)\)?\.?", re.I)
_CUBE_ACTION = re.compile(r"[a-z]+(?: ?(?:[-=]*>+|[→⇒]|to)? ?([0-9]{1,9}))?[.!]?", re.I)
_RAISES = (EntryKind.DOUBLE, EntryKind.BEAVER)


class _BoardUnknown(Exception):
    """A lenient reading cannot tell where the checkers went."""


class GameReplay:
    def __init__(
        self, match: Match, actions: list[Entry], dice: DiceCheck, lenient: bool, has_result: bool
    ) -> None:
        self.match = match
        self.events: list[Event] = []
        self.remarks: list[Remark] = []
        self.outcome: GameWon | None = None
        """The result, where the board or a pass shows it."""
        self.cube = 1
        """What the game is played for, counting any doubles that were skipped."""
        self.in_doubt = False
        """After an illegal play, our board may not be the one that the players had."""
        self._actions, self._dice, self._lenient = actions, dice, lenient
        self._has_result = has_result
        self._at = 0
        self._beavers = 0
        self._is_set_up = False

    def set_up(self, board: SetBoard) -> None:
        """Begins the game at this board, unless that is only the usual start written out."""
        first = self._actions[0] if self._actions else None
        roll = _roll_and_play(first)[0] if first and first.kind is EntryKind.ROLL else None
        usual = board.variant is self.match.variant and roll and not roll.is_double
        # Our own records set up a board only where no opening roll was drawn.
        if usual and not self._dice.commitment:
            return
        seat = (first and first.seat) or Seat.CHALLENGER
        position = board.position.swapped() if seat is Seat.OPPONENT else board.position
        given = roll if board.first_given else None
        doubled = board.first_given and first is not None and first.kind is EntryKind.DOUBLE
        self._record(events.SetUp(position, board.cube, self.match.score, seat, given, doubled))
        self.cube, self._is_set_up = board.cube.value, True

    def run(self) -> None:
        for at, entry in enumerate(self._actions):
            self._at = at
            if self._has_result and self._is_echo(entry):
                break
            try:
                self._act(entry)
            except _BoardUnknown:
                self.cut_short()
                break
            self.cube = self.match.cube.value

    def cut_short(self) -> None:
        """Skips the rest of the game, leaving its result to the line that reports it."""
        self._remark(RemarkKind.GAME_CUT_SHORT)
        # A play that failed has had its roll checked already.
        skipped = self._actions[self._at + (self.match.phase is Phase.MOVE) :]
        for entry, following in zip(skipped, [*skipped[1:], None], strict=False):
            if entry.kind is EntryKind.ROLL:
                self._dice.roll(_roll_and_play(entry)[0], entry.line)
            elif entry.kind in _RAISES and following and following.kind is not EntryKind.DROP:
                self.cube = _checked_cube(entry, 2 * self.cube)
        self.outcome = None

    def _record(self, event: Event) -> None:
        self.events.append(event)
        self.match = events.evolve(self.match, event)

    def _remark(self, kind: RemarkKind, text: str = "") -> None:
        entry = self._actions[self._at]
        move = entry.move or (self._at + (self._actions[0].seat is Seat.OPPONENT)) // 2 + 1
        self.remarks.append(Remark(kind, self.match.game, entry.line, move, text))

    @property
    def _last(self) -> bool:
        return self._at == len(self._actions) - 1

    def _is_echo(self, entry: Entry) -> bool:
        """Whether it repeats the winner's last play in the loser's column, as some sites do."""
        if not (self._at and self._last and entry.kind is EntryKind.ROLL):
            return False
        if entry.text != self._actions[self._at - 1].text:
            return False
        roll, text = _roll_and_play(entry)
        try:
            if not _NO_PLAY.fullmatch(text):
                parse_play(self.match.position, roll, text)
        except IllegalPlay:
            return True
        except Refusal:
            return False
        return self.outcome is not None

    def _act(self, entry: Entry) -> None:
        match = self.match
        if self.outcome and self.in_doubt:
            raise _BoardUnknown
        if self.outcome:
            raise BadRecord(RecordCause.AFTER_THE_END, entry.line, text=entry.text)
        if self._at == 0 and not self._is_set_up:
            return self._open(entry)
        if self._beavers and entry.kind is not EntryKind.ROLL:
            return self._answer_beaver(entry)
        self._beavers = 0
        seat, doubled = match.actor, match.phase is Phase.DOUBLED
        # For money, a double in answer to a double is a beaver.
        redoubles = doubled and entry.kind is EntryKind.DOUBLE and not match.length
        answers = redoubles or entry.kind in (EntryKind.TAKE, EntryKind.DROP, EntryKind.BEAVER)
        if entry.seat is seat.other or answers != doubled:
            raise BadRecord(RecordCause.OUT_OF_TURN, entry.line, text=entry.text)
        if entry.kind is not EntryKind.ROLL:
            return self._cube_action(entry)
        roll, play = _roll_and_play(entry)
        if match.roll is None:
            self._dice.roll(roll, entry.line)
            self._record(events.Rolled(seat, roll))
        return self._play(entry, roll, play)

    def _open(self, entry: Entry) -> None:
        if entry.kind is not EntryKind.ROLL or entry.seat is None:
            raise BadRecord(RecordCause.OUT_OF_TURN, entry.line, text=entry.text)
        roll, play = _roll_and_play(entry)
        if roll.is_double:
            raise BadRecord(RecordCause.DOUBLE_OPENING, entry.line)
        opening = Roll(*roll.dice[::-1]) if entry.seat is Seat.OPPONENT else Roll(*roll.dice)
        self._dice.opening(opening, entry.line)
        self._record(events.Opened(opening))
        self._play(entry, roll, play)

    def _cube_action(self, entry: Entry) -> None:
        match = self.match
        seat, cube = match.actor, match.cube
        beaver = entry.kind in _RAISES and match.phase is Phase.DOUBLED
        value = _checked_cube(entry, cube.value * (4 if beaver else 2))
        if entry.kind is EntryKind.DROP:
            self.outcome = GameWon(seat.other, Level.SINGLE, cube.value, Ending.PASSED)
        elif entry.kind is EntryKind.TAKE:
            self._record(events.Took(seat, value))
        elif match.length if beaver else match.crawford or cube.owner is seat.other:
            raise BadRecord(RecordCause.ILLEGAL_DOUBLE, entry.line)
        elif beaver:
            self._redouble(value)
        else:
            self._record(events.Doubled(seat, value))

    def _answer_beaver(self, entry: Entry) -> None:
        match = self.match
        seat = match.turn if self._beavers % 2 else match.turn.other
        if entry.kind in _RAISES:
            self._redouble(_checked_cube(entry, 2 * match.cube.value))
        elif entry.kind is EntryKind.DROP:
            # As a pass, it would be graded as the answer to the first double.
            self.outcome = GameWon(seat.other, Level.SINGLE, match.cube.value, Ending.RESIGNED)
        else:
            self._beavers = 0

    def _redouble(self, value: int) -> None:
        """Records a beaver or a raccoon, which leaves the cube with the player first doubled."""
        seat = self.match.turn.other
        refused = not self._last and self._actions[self._at + 1].kind is EntryKind.DROP
        if self._beavers or refused:
            # Our rules have no raccoon, and no pass of a beaver, so neither can be graded.
            self._remark(RemarkKind.RACCOON if self._beavers else RemarkKind.BEAVER)
            self._record(events.Took(seat, value // 2 if refused else value))
        else:
            self._record(events.Beavered(seat, value))
        self._beavers += 1

    def _play(self, entry: Entry, roll: Roll, text: str) -> None:
        position, seat = self.match.position, self.match.turn
        legal, blank = legal_plays(position, roll), _NO_PLAY.fullmatch(text)
        if legal and self._last and (blank or self._is_broken_off(roll, text)):
            return
        try:
            if blank and legal:
                raise BadRecord(RecordCause.MISSING_PLAY, entry.line, roll=roll, example=legal[0])
            steps = () if blank else self._legal_steps(entry, roll, text)
        except BadRecord as flaw:
            if not self._lenient:
                raise
            if flaw.cause is RecordCause.UNCLEAR_PLAY or (blank and "?" in text):
                raise _BoardUnknown from None
            steps = self._illegal_steps(roll, "" if blank else text, legal)
        self._record(events.Played(seat, roll, steps, forced=len(legal) < 2))
        if self.match.checkers(seat)[OFF] == CHECKERS:
            level = self.match.level_lost(seat.other)
            self.outcome = GameWon(seat, level, level * self.cube, Ending.BORNE_OFF)

    def _is_broken_off(self, roll: Roll, text: str) -> bool:
        """Whether the game was given up halfway through this play, which was legal so far."""
        if not self._has_result:
            return False
        try:
            parse_play(self.match.position, roll, text.rstrip("? "))
        except Refusal as why:
            return why.cause is RuleCause.DICE_LEFT
        return False

    def _legal_steps(self, entry: Entry, roll: Roll, text: str) -> tuple[Step, ...]:
        try:
            return parse_play(self.match.position, roll, text).steps
        except AmbiguousPlay as error:
            raise BadRecord(RecordCause.UNCLEAR_PLAY, entry.line, plays=error.plays) from None
        except Refusal as why:
            raise BadRecord(
                RecordCause.ILLEGAL_PLAY, entry.line, text=entry.text, why=why
            ) from None

    def _illegal_steps(self, roll: Roll, text: str, legal: list[Play]) -> tuple[Step, ...]:
        position = self.match.position
        steps = steps_as_written(position, text) if text else ()
        if steps is not None:
            result = position.after(*steps)
            # Only the route is wrong, as in `13/10 10/6` for a 6-1.
            if same := next((play for play in legal if play.result == result), None):
                return same.steps
        written = write_steps(steps or ())
        dice = f"{roll.dice[0]}-{roll.dice[1]}"
        self._remark(RemarkKind.ILLEGAL_PLAY, f"{dice}: {written}" if written else dice)
        if steps is None:
            raise _BoardUnknown
        self.in_doubt = True
        return steps


def _roll_and_play(entry: Entry) -> tuple[Roll, str]:
    if (parts := _ROLL.fullmatch(entry.text)) is None:
        raise BadRecord(RecordCause.STRAY_TEXT, entry.line, text=entry.text)
    return Roll(int(parts[1]), int(parts[2])), parts[3]


def _checked_cube(entry: Entry, value: int) -> int:
    if (action := _CUBE_ACTION.fullmatch(entry.text)) is None:
        raise BadRecord(RecordCause.STRAY_TEXT, entry.line, text=entry.text)
    if action[1] and int(action[1]) != value:
        raise BadRecord(RecordCause.WRONG_CUBE, entry.line, value=value)
    if value > MAX_CUBE:
        raise BadRecord(RecordCause.CUBE_TOO_HIGH, entry.line, limit=MAX_CUBE)
    return value
