"""Writes down another format's games as the entries of a `.mat` file, without judging them."""

from collections.abc import Iterable

from bot.records.errors import BadRecord, Location, RecordCause
from bot.records.mat.set_up import SetBoard
from bot.records.mat.syntax import (
    MOST_ENTRIES_A_TURN,
    Entry,
    EntryKind,
    GameText,
    MatText,
    TooManyTurns,
)
from bot.rules.match import Seat, Variant

_LONGEST_MATCH = 999
_LONGEST_NAME = 100
_CUBE_WORDS = {
    EntryKind.DOUBLE: "Doubles",
    EntryKind.BEAVER: "Beavers",
    EntryKind.TAKE: "Takes",
    EntryKind.DROP: "Drops",
}


class Transcript:
    """Collects entries, each on a line that `MatText.places` turns into a game and a move."""

    def __init__(self, max_turns: int) -> None:
        self._mat = MatText(places=[Location()])
        self._max_turns = max_turns
        self._names = ("", "")
        self._cells = 0
        """How many places the game so far would fill in a `.mat` file's two columns."""

    def match(
        self,
        length: int,
        names: tuple[str, str],
        crawford: bool,
        jacoby: bool,
        beavers: bool,
        variant: Variant = Variant.BACKGAMMON,
    ) -> None:
        if not 0 <= length <= _LONGEST_MATCH:
            raise self.flaw(RecordCause.DAMAGED_FILE)
        first, second = (_tidy(name) or f"Player {n}" for n, name in enumerate(names, start=1))
        self._mat.length, self._names = length, (first, second)
        for name, on in (("crawford", crawford), ("jacoby", jacoby), ("beaver", beavers)):
            self._mat.tags[name] = 0, "on" if on else "off"
        self._mat.tags["variation"] = 0, variant

    def without_cube(self) -> None:
        self._mat.tags["cubelimit"] = 0, "1"

    def game(self, score: tuple[int, int], number: int = 1) -> None:
        """Begins a game. Only the first game's `number` is used."""
        games = self._mat.games
        number = games[-1].number + 1 if games else number
        line = self._line(Location(number))
        games.append(GameText(line, number, line, self._names, score))
        self._cells = 0

    def set_up(self, board: SetBoard | None) -> None:
        """Gives the board at which this game begins. None, for an unreadable one, is a flaw."""
        if board is None or not self._mat.games:
            raise self.flaw(RecordCause.SET_POSITION)
        self._mat.games[-1].set_up = board

    def roll(self, seat: Seat, dice: tuple[int, int], hops: Iterable[tuple[int, int]] = ()) -> None:
        """Adds a roll. Each hop is from and to, on the mover's side: the bar is 25, and off is
        0."""
        if not all(1 <= die <= 6 for die in dice):
            raise self.unreadable(seat)
        play = " ".join(f"{start}/{end}" for start, end in hops)
        self._add(EntryKind.ROLL, seat, f"{dice[0]}{dice[1]}: {play}".strip())

    def unknown_play(self, seat: Seat, dice: tuple[int, int]) -> None:
        self._add(EntryKind.ROLL, seat, f"{dice[0]}{dice[1]}: ????")

    def cube(self, seat: Seat, kind: EntryKind) -> None:
        self._add(kind, seat, _CUBE_WORDS[kind])

    def win(self, seat: Seat, points: int, exact: bool = False) -> None:
        """Adds a result. With `exact` the points stand, even if their doubles are missing."""
        self._add(EntryKind.WIN, seat, f"Wins {points} point{'s' * (points != 1)}", exact)

    def flaw(self, flaw: RecordCause, **facts: object) -> BadRecord:
        """Returns an error that points at the entry last written."""
        return BadRecord(flaw, self._mat.places[-1], **facts)

    def unreadable(self, seat: Seat) -> BadRecord:
        """Returns the flaw of a next entry that makes no sense."""
        self._add(EntryKind.ROLL, seat, "")
        return self.flaw(RecordCause.DAMAGED_ENTRY)

    def finished(self) -> MatText:
        if not self._mat.games:
            raise self.flaw(RecordCause.NO_GAMES)
        return self._mat

    def _add(self, kind: EntryKind, seat: Seat, text: str, exact: bool = False) -> None:
        if not self._mat.games:
            raise self.flaw(RecordCause.DAMAGED_FILE)
        game = self._mat.games[-1]
        if not game.entries and seat is Seat.OPPONENT:
            self._cells = 1
        self._mat.turns += kind in (EntryKind.ROLL, EntryKind.DROP)
        move = 0 if kind is EntryKind.WIN else self._cells // 2 + 1
        line = self._line(Location(game.number, move))
        game.entries.append(Entry(line, kind, text, seat, 0, "", seat, move, exact))
        self._cells += 1

    def _line(self, place: Location) -> int:
        places, most = self._mat.places, self._max_turns
        if self._mat.turns > most or len(places) > MOST_ENTRIES_A_TURN * most:
            raise TooManyTurns
        places.append(place)
        return len(places) - 1


def _tidy(name: str) -> str:
    # Through UTF-16, since eXtreme Gammon's names arrive with their surrogates unpaired.
    whole = name[:_LONGEST_NAME].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(whole.split())
