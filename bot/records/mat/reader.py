"""Replays a `.mat` file, checking every play, cube action and result.

Our house rules do not bind other programs' records: a cube may pass 64 or be turned when it is
dead, and a money session may have beavers and the Jacoby rule.
"""

import re
from dataclasses import replace

from bot.records.errors import BadRecord, Flaw
from bot.records.mat.dice import DiceCheck
from bot.records.mat.syntax import Entry, GameText, Kind, MatText
from bot.records.record import Record
from bot.rules import events
from bot.rules.dice import Roll
from bot.rules.errors import Refusal
from bot.rules.events import Ending, Event
from bot.rules.match import Level, Match, Phase, Seat
from bot.rules.parsing import AmbiguousPlay, parse_play
from bot.rules.plays import legal_plays
from bot.rules.position import CHECKERS, OFF, Step

_ROLL = re.compile(r"([1-6])-?([1-6]) ?: ?(.*)")
_NO_PLAY = re.compile(r"\(?(?:\?*|-*|can(?:not|'t) move|no (?:move|play)|dances?)\)?\.?", re.I)
_CUBE_ACTION = re.compile(r"[a-z]+(?: ?(?:=>|->|to)? ?([0-9]{1,9}))?[.!]?", re.I)
_WIN = re.compile(r"[a-z]+ ([0-9]{1,9}) ?(?:points?|pts?)?(,? and (?:the )?match)?[.!]?", re.I)


def replay(mat: MatText, lenient: bool) -> Record:
    """Raises BadRecord."""
    line, variation = mat.tags.get("variation", (0, "backgammon"))
    if variation.lower() not in ("backgammon", "standard", ""):
        raise BadRecord(Flaw.VARIATION, line, text=variation)
    replay = _Replay(mat)
    start = replay.match
    for game, following in zip(mat.games, [*mat.games[1:], None], strict=True):
        replay.play_game(game, following)
    return Record(
        mat.games[0].names,
        start,
        replay.events,
        replay.match,
        len(mat.games),
        replay.jacoby,
        replay.dice.commitment,
    )


def opening_state(mat: MatText) -> Match:
    first, length = mat.games[0], mat.length or 0
    return Match(length, length != 1, first.score if length else (0, 0), first.number - 1)


class _Replay:
    def __init__(self, mat: MatText) -> None:
        def tag(name: str) -> str:
            return mat.tags.get(name, (0, ""))[1].lower()

        length = mat.length or 0
        self.names = mat.games[0].names
        self.match = opening_state(mat)
        self.events: list[Event] = []
        self.dice = DiceCheck(mat.tags)
        self.jacoby = not length and tag("jacoby") == "on"
        self.may_be_jacoby = not length and tag("jacoby") != "off"
        self.crawford_to_come = length > 1 and tag("crawford") != "off"

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.match = events.evolve(self.match, event)

    def play_game(self, game: GameText, following: GameText | None) -> None:
        self.begin(game)
        entries = [self.by_first_names(game, entry) for entry in game.entries]
        actions = [entry for entry in entries if entry.kind not in (Kind.WIN, Kind.LOSS)]
        outcome = None
        for at, entry in enumerate(actions):
            if outcome:
                raise BadRecord(Flaw.AFTER_THE_END, entry.line, text=entry.text)
            if at == 0:
                outcome = self.open(entry, last=len(actions) == 1)
            elif not (entry.kind is Kind.TAKE and actions[at - 1].kind is Kind.BEAVER):
                outcome = self.act(entry, last=at == len(actions) - 1)
        wins = [entry for entry in entries if entry.kind is Kind.WIN]
        if wins and (len(wins) > 1 or (actions and actions[-1].line > wins[0].line)):
            late = wins[1] if len(wins) > 1 else actions[-1]
            raise BadRecord(Flaw.AFTER_THE_END, late.line, text=late.text)
        if outcome:
            self.record(self.as_claimed(outcome, wins[0]) if wins else outcome)
        elif wins:
            self.record(self.resigned(wins[0], entries, following))
        elif following:
            raise BadRecord(Flaw.NO_RESULT, following.line)

    def begin(self, game: GameText) -> None:
        match = self.match
        if game.number != match.game + 1:
            raise BadRecord(Flaw.GAME_NUMBER, game.line, number=match.game + 1)
        if match.length and max(match.score) >= match.length:
            raise BadRecord(Flaw.AFTER_THE_END, game.line, text=f"Game {game.number}")
        # Money sessions have no agreed way to write the running score.
        if match.length and (self.score_of(game) != match.score or min(match.score) < 0):
            first, second = match.score
            raise BadRecord(Flaw.WRONG_SCORE, game.score_line, first=first, second=second)
        crawford = self.crawford_to_come and match.score.count(match.length - 1) == 1
        self.crawford_to_come &= match.length - 1 not in match.score
        self.record(events.GameBegan(game.number, crawford))

    def changed_sides(self, game: GameText) -> bool:
        return game.names != self.names and game.names == self.names[::-1]

    def score_of(self, game: GameText) -> tuple[int, int]:
        return game.score[::-1] if self.changed_sides(game) else game.score

    def by_first_names(self, game: GameText, entry: Entry) -> Entry:
        """The entry with the seats that the first game gave the players."""
        seat = entry.seat
        if seat is None and entry is game.entries[0] and entry.kind is Kind.ROLL:
            # A lone first roll that play follows on the next line is the right-hand player's.
            played_on = any(each.kind not in (Kind.WIN, Kind.LOSS) for each in game.entries[1:])
            seat = Seat.OPPONENT if played_on or entry.column is None else entry.column
        seats = [seat, entry.column]
        if self.changed_sides(game):
            seats = [None if each is None else each.other for each in seats]
        return replace(entry, seat=seats[0], column=seats[1])

    def open(self, entry: Entry, last: bool) -> events.GameWon | None:
        if entry.kind is not Kind.ROLL or entry.seat is None:
            raise BadRecord(Flaw.OUT_OF_TURN, entry.line, text=entry.text)
        roll, play = _roll_and_play(entry)
        if roll.is_double:
            raise BadRecord(Flaw.DOUBLE_OPENING, entry.line)
        opening = Roll(*roll.dice[::-1]) if entry.seat is Seat.OPPONENT else Roll(*roll.dice)
        self.dice.opening(opening, entry.line)
        self.record(events.Opened(opening))
        return self.play(entry, roll, play, last)

    def act(self, entry: Entry, last: bool) -> events.GameWon | None:
        """Returns the result, if this entry ends the game."""
        match = self.match
        seat, answers = match.actor, entry.kind in (Kind.TAKE, Kind.DROP, Kind.BEAVER)
        if entry.seat is seat.other or answers != (match.phase is Phase.DOUBLED):
            raise BadRecord(Flaw.OUT_OF_TURN, entry.line, text=entry.text)
        if entry.kind is Kind.ROLL:
            roll, play = _roll_and_play(entry)
            self.dice.roll(roll, entry.line)
            self.record(events.Rolled(seat, roll))
            return self.play(entry, roll, play, last)

        value = match.cube.value * (4 if entry.kind is Kind.BEAVER else 2)
        if (action := _CUBE_ACTION.fullmatch(entry.text)) is None:
            raise BadRecord(Flaw.STRAY_TEXT, entry.line, text=entry.text)
        if action[1] and int(action[1]) != value:
            raise BadRecord(Flaw.WRONG_CUBE, entry.line, value=value)
        if entry.kind is Kind.DROP:
            return events.GameWon(seat.other, Level.SINGLE, match.cube.value, Ending.PASSED)
        barred = match.crawford or match.cube.owner is seat.other
        if (entry.kind is Kind.DOUBLE and barred) or (entry.kind is Kind.BEAVER and match.length):
            raise BadRecord(Flaw.ILLEGAL_DOUBLE, entry.line)
        self.record(events.Took(seat, value) if answers else events.Doubled(seat, value))
        return None

    def play(self, entry: Entry, roll: Roll, text: str, last: bool) -> events.GameWon | None:
        position, seat = self.match.position, self.match.turn
        legal = legal_plays(position, roll)
        steps: tuple[Step, ...] = ()
        if not _NO_PLAY.fullmatch(text):
            try:
                steps = parse_play(position, roll, text).steps
            except AmbiguousPlay as error:
                raise BadRecord(Flaw.UNCLEAR_PLAY, entry.line, plays=error.plays) from None
            except Refusal as why:
                raise BadRecord(Flaw.ILLEGAL_PLAY, entry.line, text=entry.text, why=why) from None
        elif legal and last:
            return None
        elif legal:
            raise BadRecord(Flaw.MISSING_PLAY, entry.line, roll=roll, example=legal[0])
        self.record(events.Played(seat, roll, steps, forced=len(legal) < 2))
        match = self.match
        if match.checkers(seat)[OFF] < CHECKERS:
            return None
        unturned = self.jacoby and match.cube.owner is None
        level = Level.SINGLE if unturned else match.level_lost(seat.other)
        return events.GameWon(seat, level, level * match.cube.value, Ending.BORNE_OFF)

    def as_claimed(self, outcome: events.GameWon, win: Entry) -> events.GameWon:
        """Hold a result on the board against the line that reports it."""
        points, match = _points(win)[0], self.match
        allowed = {outcome.points}
        if match.length:
            # Some programs write only the points that the winner still needed.
            allowed.add(min(outcome.points, match.length - match.score[outcome.seat]))
        elif self.may_be_jacoby and match.cube.owner is None:
            allowed.add(1)
            self.jacoby |= points < outcome.points
        if points not in allowed or win.seat is outcome.seat.other:
            name = self.names[outcome.seat]
            raise BadRecord(Flaw.WRONG_RESULT, win.line, text=name, n=outcome.points)
        return replace(outcome, points=points)

    def resigned(
        self, win: Entry, entries: list[Entry], following: GameText | None
    ) -> events.GameWon:
        match, cube = self.match, self.match.cube.value
        points, ends_match = _points(win)
        # The clues to who won, the surest first. Each lists the seats that it allows.
        later = self.score_of(following) if following and match.length else None
        clues = [
            [] if win.seat is None else [win.seat],
            [seat for seat in Seat if later and later[seat] == match.score[seat] + points],
            [
                each.seat.other
                for each in entries
                if each.kind is Kind.LOSS and each.seat is not None
            ],
            [] if win.column is None else [win.column],
            [seat for seat in Seat if ends_match and match.score[seat] + points >= match.length],
        ]
        seat = next((clue[0] for clue in clues if len(clue) == 1), None)
        if seat is None:
            raise BadRecord(Flaw.UNCLEAR_WINNER, win.line)
        takes_match = 0 < match.length <= match.score[seat] + points
        if points not in (cube, 2 * cube, 3 * cube) and not takes_match:
            raise BadRecord(Flaw.WRONG_RESIGNATION, win.line, value=cube)
        level = Level(min(-(-points // cube), Level.BACKGAMMON))
        return events.GameWon(seat, level, points, Ending.RESIGNED)


def _roll_and_play(entry: Entry) -> tuple[Roll, str]:
    if (parts := _ROLL.fullmatch(entry.text)) is None:
        raise BadRecord(Flaw.STRAY_TEXT, entry.line, text=entry.text)
    return Roll(int(parts[1]), int(parts[2])), parts[3]


def _points(win: Entry) -> tuple[int, bool]:
    """The points won, and whether the line says that they win the match."""
    if (parts := _WIN.fullmatch(win.text)) is None:
        raise BadRecord(Flaw.STRAY_TEXT, win.line, text=win.text)
    return int(parts[1]), bool(parts[2])
