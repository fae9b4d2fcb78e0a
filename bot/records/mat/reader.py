"""Replays a record game by game, checking every score and result.

Our house rules do not bind other programs' records: a cube may pass 64 or be turned when it is
dead, and a money session may have beavers, raccoons and the Jacoby rule.
"""

from dataclasses import replace
from itertools import pairwise

from bot.records.errors import BadRecord, RecordCause
from bot.records.mat.dice import DiceCheck
from bot.records.mat.game import GameReplay
from bot.records.mat.results import points_won, resignation, ways_to_write
from bot.records.mat.syntax import Entry, EntryKind, GameText, MatText
from bot.records.record import Record, Remark
from bot.rules import events
from bot.rules.dice import commitment
from bot.rules.events import Event, GameWon
from bot.rules.match import Level, Match, Seat, Variant

# Backgammon Galaxy heads a money game as a match of one of these lengths.
_MONEY_AS_LENGTHS = (4, 8, 16)
_VARIANTS = {"standard": Variant.BACKGAMMON} | {each.value: each for each in Variant}


def replay(mat: MatText, lenient: bool) -> Record:
    """Plays through every game of a record. Raises BadRecord."""
    if mat.marked_illegal and not lenient:
        raise BadRecord(RecordCause.MARKED_ILLEGAL, mat.marked_illegal)
    replay = _Replay(mat, lenient)
    start = replay.match
    for game, following in zip(mat.games, [*mat.games[1:], None], strict=True):
        replay.play_game(game, following)
    return Record(
        mat.games[0].names,
        start,
        replay.events,
        replay.match,
        len(mat.games),
        replay.jacoby or replay.galaxy_money,
        replay.dice.commitment,
        tuple(replay.remarks),
        tuple((each.from_roll, commitment(each.secret)) for each in replay.dice.later),
    )


def opening_state(mat: MatText) -> Match:
    first, length, variant = mat.games[0], mat.length or 0, _variant(mat)
    return Match(
        length,
        has_cube=length != 1 and not _is_cubeless(mat),
        score=first.score if length or (first.set_up and min(first.score) >= 0) else (0, 0),
        game=first.number - 1,
        position=variant.start,
        beavers=not length and (mat.tag("beaver") == "on" or any(map(_has_beaver, mat.games))),
        variant=variant,
    )


def _variant(mat: MatText) -> Variant:
    """Returns the variant whose start the first game sets up, or else the one that is named."""
    named = _VARIANTS.get(mat.tag("variation") or "standard")
    if named is None:
        line, text = mat.tags["variation"]
        raise BadRecord(RecordCause.VARIATION, line, text=text)
    board = mat.games[0].set_up
    # Our own records always name their variant, and may go on from any board to the usual start.
    return named if not board or mat.tag("dicesecret") else board.variant or named


def _is_cubeless(mat: MatText) -> bool:
    """Returns whether the record says that it had no cube, and no double in it says otherwise."""
    kinds = (entry.kind for game in mat.games for entry in game.entries)
    return mat.tag("cubelimit") == "1" and EntryKind.DOUBLE not in kinds


def _has_beaver(game: GameText) -> bool:
    return any(
        offer.kind is EntryKind.DOUBLE and answer.kind in (EntryKind.DOUBLE, EntryKind.BEAVER)
        for offer, answer in pairwise(game.entries)
    )


class _Replay:
    def __init__(self, mat: MatText, lenient: bool) -> None:
        length, first, tag = mat.length or 0, mat.games[0], mat.tag
        self.lenient = lenient
        self.names = first.names
        self.match = opening_state(mat)
        self.events: list[Event] = []
        self.remarks: list[Remark] = []
        self.dice = DiceCheck(mat.tags)
        alone = len(mat.games) == 1 and first.score == (0, 0) and not self.dice.commitment
        money = not length or (alone and length in _MONEY_AS_LENGTHS)
        self.may_be_jacoby = money and tag("jacoby") != "off"
        self.galaxy_money = bool(length) and self.may_be_jacoby and "galaxy" in tag("site")
        self.jacoby = not length and tag("jacoby") == "on"
        # A record may begin after the Crawford game, which the trailer must then have won.
        doubled = any(entry.kind is EntryKind.DOUBLE for entry in first.entries)
        past_crawford = doubled and length - 1 in first.score and min(first.score) > 0
        self.crawford_to_come = length > 1 and tag("crawford") != "off" and not past_crawford

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.match = events.evolve(self.match, event)

    def play_game(self, game: GameText, following: GameText | None) -> None:
        self.begin(game)
        entries = [self.by_first_names(game, entry) for entry in game.entries]
        actions = [entry for entry in entries if entry.is_action]
        wins = [entry for entry in entries if entry.kind is EntryKind.WIN]
        played = GameReplay(self.match, actions, self.dice, self.lenient, has_result=bool(wins))
        if board := game.set_up:
            if board.is_finished:
                raise BadRecord(RecordCause.SET_POSITION, game.line)
            played.set_up(board.swapped() if self.changed_sides(game) else board)
        played.run()
        self.events += played.events
        self.match = played.match
        if wins and (len(wins) > 1 or (actions and actions[-1].line > wins[0].line)):
            late = wins[1] if len(wins) > 1 else actions[-1]
            raise BadRecord(RecordCause.AFTER_THE_END, late.line, text=late.text)
        outcome = played.outcome and self.under_jacoby(played.outcome)
        if outcome and wins:
            outcome = self.as_claimed(outcome, wins[0], played.in_doubt)
        if wins and not outcome:
            later = self.score_of(following) if following and self.match.length else None
            outcome = resignation(self.match, played.cube, wins[0], entries, later)
        if outcome:
            self.record(outcome)
        elif following:
            raise BadRecord(RecordCause.NO_RESULT, following.line)
        self.remarks += played.remarks

    def under_jacoby(self, outcome: GameWon) -> GameWon:
        if self.jacoby and self.match.cube.owner is None:
            return replace(outcome, level=Level.SINGLE, points=self.match.cube.value)
        return outcome

    def as_claimed(self, outcome: GameWon, win: Entry, in_doubt: bool) -> GameWon | None:
        """Checks the board's result against the line's. Returns None if a doubtful board
        differs."""
        points, allowed = points_won(win)[0], ways_to_write(self.match, outcome)
        if self.may_be_jacoby and self.match.cube.owner is None:
            allowed.add(1)
            self.jacoby |= points == 1 < outcome.points
        if points in allowed and win.seat is not outcome.seat.other:
            return replace(outcome, points=min(points, outcome.points))
        if in_doubt:
            return None
        name = self.names[outcome.seat]
        raise BadRecord(RecordCause.WRONG_RESULT, win.line, text=name, n=outcome.points)

    def begin(self, game: GameText) -> None:
        match = self.match
        if game.number != match.game + 1:
            raise BadRecord(RecordCause.GAME_NUMBER, game.line, number=match.game + 1)
        if match.length and max(match.score) >= match.length:
            raise BadRecord(RecordCause.AFTER_THE_END, game.line, text=f"Game {game.number}")
        if game.number > 2 * match.length > 0:
            raise BadRecord(RecordCause.GAME_NUMBER, game.line, number=1)
        # Money sessions have no agreed way to write the running score.
        if match.length and (self.score_of(game) != match.score or min(match.score) < 0):
            first, second = match.score
            raise BadRecord(RecordCause.WRONG_SCORE, game.score_line, first=first, second=second)
        crawford = self.crawford_to_come and match.score.count(match.length - 1) == 1
        self.crawford_to_come &= match.length - 1 not in match.score
        self.record(events.GameBegan(game.number, crawford))

    def changed_sides(self, game: GameText) -> bool:
        return game.names != self.names and game.names == self.names[::-1]

    def score_of(self, game: GameText) -> tuple[int, int]:
        return game.score[::-1] if self.changed_sides(game) else game.score

    def by_first_names(self, game: GameText, entry: Entry) -> Entry:
        """Returns the entry with the seats that the first game gave the players."""
        seat = entry.seat
        if seat is None and entry is game.entries[0] and entry.is_action:
            # A lone first action that play follows on the next line is the right-hand player's.
            played_on = any(each.is_action for each in game.entries[1:])
            seat = Seat.OPPONENT if played_on or entry.column is None else entry.column
        seats = [seat, entry.column]
        if self.changed_sides(game):
            seats = [None if each is None else each.other for each in seats]
        return replace(entry, seat=seats[0], column=seats[1])
