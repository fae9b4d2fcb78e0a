"""Writes a match and its analysis as a `.sgf` file that GNU Backgammon opens."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.records.names import gnubg_name
from bot.records.sgf.notes import About, Note, analysis, mark
from bot.records.sgf.syntax import COLOURS, letter_of, letters_of
from bot.rules import events
from bot.rules.dice import Roll
from bot.rules.events import Ending, Event
from bot.rules.match import Level, Match, Phase, Seat, Variant
from bot.rules.position import BAR

_MOST_STEPS = 4


def write_sgf(
    start: Match,
    log: Sequence[Event],
    names: Sequence[str],
    notes: Sequence[Note],
    tags: Mapping[str, str],
    cut_short: Collection[int] = (),
) -> bytes:
    """`tags` are properties of the match, such as `DT` for its date and `GC` for a comment.

    `cut_short` numbers the games whose later moves are missing from the log.
    """
    log, too_long = _writable(log)
    unfollowed = {*cut_short, *too_long}
    writer, games = _Nodes(notes), _games(start, _in_whole_games(start, log, unfollowed))
    players = {
        f"P{COLOURS[at]}": gnubg_name(name) or f"Player {at + 1}" for at, name in enumerate(names)
    }
    trees = []
    for number, (match, played) in enumerate(games):
        texts = {**players, **(tags if number == 0 else {})}
        root = _root(match, number, texts) + _result(played, match.game in unfollowed)
        trees.append("(" + "\n".join([root, *writer.of_game(match, played)]) + ")\n")
    return "".join(trees).encode(errors="ignore")


def _games(match: Match, log: Iterable[Event]) -> list[tuple[Match, list[Event]]]:
    """Returns each game's first state, and the events that follow it."""
    games: list[tuple[Match, list[Event]]] = []
    for event in log:
        match = events.evolve(match, event)
        if isinstance(event, events.GameBegan):
            games.append((match, []))
        elif games:
            games[-1][1].append(event)
    return games


def _writable(log: Iterable[Event]) -> tuple[list[Event], set[int]]:
    """Returns the log as the format can hold it, and the numbers of the games that this cuts short.

    A raccoon's takes become one, and a game skips to its result from too long a play.
    """
    kept: list[Event] = []
    game, skipping, cut_short = 0, False, set()
    for event in log:
        if isinstance(event, events.GameBegan):
            game = event.game
        if isinstance(event, events.Played) and len(event.steps) > _MOST_STEPS:
            skipping = True
            cut_short.add(game)
        elif skipping and isinstance(event, events.GameWon):
            skipping = False
            kept.append(replace(event, ending=Ending.RESIGNED))
        elif not skipping:
            if isinstance(event, events.Took) and isinstance(
                kept[-1], events.Took | events.Beavered
            ):
                kept.pop()
            kept.append(event)
    return kept, cut_short


def _in_whole_games(match: Match, log: Iterable[Event], unfollowed: set[int]) -> Iterator[Event]:
    """Returns the log, with a forfeit spread over as many games as its points need.

    The format has no forfeit, and no game is worth more than three cubes.
    """
    for event in log:
        while isinstance(event, events.GameWon) and event.ending is not Ending.BORNE_OFF:
            cube = match.cube.value
            points = cube * min(event.points // cube, Level.BACKGAMMON)
            if points in (0, event.points) or match.game in unfollowed:
                break
            part = replace(event, points=points)
            if 0 < match.length <= match.score[event.seat] + points:
                event = part
                break
            # An extra game keeps the number of the one that it belongs to.
            for extra in (part, events.GameBegan(match.game, crawford=False)):
                match = events.evolve(match, extra)
                yield extra
            event = replace(event, points=event.points - points)
        match = events.evolve(match, event)
        yield event


def _root(match: Match, number: int, texts: Mapping[str, str]) -> str:
    rules = {
        "NoCube": not match.has_cube,
        "Crawford": match.length > 0,
        "CrawfordGame": match.crawford,
        "Jacoby": match.jacoby,
        "Nackgammon": match.variant is Variant.NACKGAMMON,
    }
    root = ";FF[4]GM[6]CA[UTF-8]AP[backgammon-bot:1]"
    root += f"MI[length:{match.length}][game:{number}][ws:{match.score[0]}][bs:{match.score[1]}]"
    root += "".join(f"{name}[{_escaped(text)}]" for name, text in texts.items())
    if any(rules.values()):
        root += f"RU[{':'.join(rule for rule, holds in rules.items() if holds)}]"
    # The format has no rule for beavers, so this property is ours. Other programs skip it.
    return root + "BV[1]" * match.beavers


def _result(played: list[Event], unfollowed: bool) -> str:
    """Returns the game's result, if it has one. Nobody knows how an unfollowed game ended."""
    for won in played:
        if isinstance(won, events.GameWon):
            resigned = not unfollowed and won.ending not in (Ending.BORNE_OFF, Ending.PASSED)
            return f"RE[{COLOURS[won.seat]}+{won.points}{'R' * resigned}]"
    return ""


class _Nodes:
    def __init__(self, notes: Iterable[Note]) -> None:
        self._notes: defaultdict[tuple[int, int, Seat], list[Note]] = defaultdict(list)
        for note in notes:
            self._notes[note.game, note.turns_played, note.seat].append(note)

    def of_game(self, match: Match, played: list[Event]) -> Iterator[str]:
        for event in played:
            match event:
                case events.SetUp(doubled=doubled):
                    yield from _set_up(events.evolve(match, event), doubled)
                case events.Played(seat, roll, steps):
                    yield self._node(match, seat, _dice(roll) + letters_of(seat, steps), About.PLAY)
                case events.Doubled(seat):
                    yield self._node(match, seat, "double", About.CUBE)
                case events.Took(seat, value) | events.Beavered(seat, value):
                    # A beaver is a second double, which the first doubler takes.
                    for _ in range((value // match.cube.value).bit_length() - 2):
                        yield self._node(match, seat, "double", About.CUBE)
                        seat = seat.other
                    yield self._node(match, seat, "take", About.CUBE)
                case events.GameWon(seat, ending=Ending.PASSED):
                    yield self._node(match, seat.other, "drop", About.CUBE)
                case events.GameWon() if match.phase is Phase.MOVE and match.roll:
                    yield f";PL[{COLOURS[match.turn]}]DI[{_dice(match.roll)}]"
            match = events.evolve(match, event)

    def _node(self, match: Match, seat: Seat, action: str, about: About) -> str:
        """A play's node also takes the note on not doubling, which has no node of its own."""
        waiting = self._notes[match.game, match.turns_played, seat]
        notes = [note for note in waiting if about is About.PLAY or note.about is about]
        waiting[:] = [note for note in waiting if note not in notes]
        node = f";{COLOURS[seat]}[{action}]"
        node += "".join(analysis(note) + mark(note, about) for note in notes)
        if notes:
            node += "C[" + _escaped("\n".join(note.comment for note in notes)) + "]"
        return node


def _set_up(match: Match, doubled: bool) -> Iterator[str]:
    """Returns the nodes that place the checkers, the cube and any roll.

    `GD` is our own property, for a double that was given with the position.
    """
    turn, checkers = f";PL[{COLOURS[match.turn]}]", ""
    for seat in Seat:
        counts = match.checkers(seat)
        points = (f"[{letter_of(seat, point)}]" * counts[point] for point in range(1, BAR + 1))
        checkers += f"A{COLOURS[seat]}{''.join(points)}"
    yield f"{turn}AE[a:y]{checkers}" + "GD[1]" * doubled
    yield f";CV[{match.cube.value}]"
    yield f";CP[{'c' if match.cube.owner is None else COLOURS[match.cube.owner].lower()}]"
    if match.roll:
        yield f"{turn}DI[{_dice(match.roll)}]"


def _dice(roll: Roll) -> str:
    return f"{roll.dice[0]}{roll.dice[1]}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\\]]", r"\\\g<0>", text.replace("\0", ""))
