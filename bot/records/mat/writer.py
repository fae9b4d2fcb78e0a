"""Writes a match as a `.mat` file, in the form that GNU Backgammon imports without a warning."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.records.mat.set_up import SetBoard, write_set_pos
from bot.records.names import gnubg_name
from bot.rules import events
from bot.rules.dice import Dice, LaterSecret, Roll, seeded_dice, with_later_secrets
from bot.rules.events import Ending, Event
from bot.rules.match import CUBE_LIMIT, Level, Match, Seat, Variant
from bot.rules.position import Position

_COLUMN = 33
# GNU Backgammon knows the names only with these capitals.
_VARIATIONS = {Variant.BACKGAMMON: "Backgammon", Variant.NACKGAMMON: "NackGammon"}


@dataclass(slots=True)
class _Game:
    score: tuple[int, int]
    entries: list[tuple[Seat, str]] = field(default_factory=list)
    winner: Seat | None = None
    points: int = 0
    set_up: SetBoard | None = None


def _tag(value: str) -> str:
    return " ".join(value.replace('"', "'").split())


def write_mat(
    start: Match,
    log: Sequence[Event],
    names: Sequence[str],
    secret: bytes,
    mix: str,
    tags: dict[str, str],
    later: Sequence[LaterSecret] = (),
) -> bytes:
    """Returns the match as a file, in which `tags` become `; [Name "value"]` comments.

    The secret is empty for a match that was played with other dice than ours.
    """
    dice = with_later_secrets(seeded_dice(secret, mix), later, mix)
    log = list(_in_whole_games(start, log, dice)) if secret else log
    names = [_name(name) or f"Player {number}" for number, name in enumerate(names, start=1)]
    games = _games(start, log)
    header = {"Player 1": names[0], "Player 2": names[1], **_rules(start), **tags}
    if games and games[0].set_up and games[0].set_up.first_given:
        header["FirstAction"] = "Given"
    header |= {"DiceSecret": secret.hex(), "DiceMix": mix} if secret else {}
    for number, each in enumerate(later, start=2):
        header[f"DiceSecret{number}"] = each.secret.hex()
        header[f"DiceFromRoll{number}"] = str(each.from_roll)
    ties = [e.roll for e in log if isinstance(e, events.Opened) and e.roll.is_double]
    if ties:
        header["OpeningTies"] = " ".join(map(_dice, ties))
    for event in log:
        if isinstance(event, events.GameWon) and event.ending.is_forfeit:
            header["Forfeit"] = f"{names[event.seat.other]}: {event.ending.replace('_', ' ')}"
    lines = [f'; [{name} "{_tag(value)}"]' for name, value in header.items()]
    lines += ["", f"{start.length} point match"]
    for number, game in enumerate(games, start=1):
        left, right = (f"{names[seat]} : {game.score[seat]}" for seat in Seat)
        lines += ["", f" Game {number}", f" {left:<{_COLUMN + 2}}  {right}"]
        lines += [write_set_pos(game.set_up)] if game.set_up else []
        lines += _move_lines(game.entries)
        if game.winner is not None:
            wins = f"Wins {game.points} point{'s' * (game.points > 1)}"
            if 0 < start.length <= game.score[game.winner] + game.points:
                wins += " and the match"
            lines.append(" " * (6 + _COLUMN * game.winner) + wins)
    return "\n".join([*lines, ""]).encode()


def _rules(start: Match) -> dict[str, str]:
    past_crawford = start.from_position and start.length - 1 in start.score and not start.crawford
    money = {"Jacoby": start.jacoby, "Beaver": start.beavers}
    switches = {"Crawford": not past_crawford} if start.length else money
    return {
        "Variation": _VARIATIONS[start.variant],
        **{name: "On" if holds else "Off" for name, holds in switches.items()},
        "CubeLimit": str(max(CUBE_LIMIT, start.cube.value) if start.has_cube else 1),
    }


def _name(name: str) -> str:
    """Cleans a name, since colons end one, commas begin a rating, and quotes end a tag."""
    return gnubg_name(re.sub(r'[:,;#"]', " ", name))


def _dice(roll: Roll) -> str:
    return f"{roll.dice[0]}{roll.dice[1]}"


def _games(match: Match, log: Iterable[Event]) -> list[_Game]:
    games: list[_Game] = []
    for event in log:
        match = events.evolve(match, event)
        match event:
            case events.GameBegan():
                games.append(_Game(match.score))
            case events.SetUp(_, cube, score, _, roll, doubled):
                board = SetBoard(Position(*map(match.checkers, Seat)), cube, bool(roll or doubled))
                games[-1].score, games[-1].set_up = score, board
            case events.Played(seat, roll, steps):
                # A step for each die: a joined one would leave the importer to guess its route.
                moves = [f"{step.start}/{step.end}{'*' * step.hit}" for step in steps]
                games[-1].entries[-1] = seat, " ".join([f"{_dice(roll)}:", *moves])
            case events.Doubled(seat, value):
                games[-1].entries.append((seat, f" Doubles => {value}"))
            case events.Took(seat):
                games[-1].entries.append((seat, " Takes"))
            case events.Beavered(seat, value):
                # No take follows, since GNU Backgammon supplies one at the next roll.
                games[-1].entries.append((seat, f" Beavers => {value}"))
            case events.GameWon(seat, _, points, ending):
                if ending is Ending.PASSED:
                    games[-1].entries.append((seat.other, " Drops"))
                games[-1].winner, games[-1].points = seat, points
        if isinstance(event, events.Opened | events.Rolled | events.SetUp) and match.roll:
            # The question marks stay if the game ends before the roll is played.
            games[-1].entries.append((match.turn, f"{_dice(match.roll)}: ????"))
    return games


def _in_whole_games(match: Match, log: Iterable[Event], dice: Dice) -> Iterator[Event]:
    """Returns the log, with a forfeit spread over as many games as its points need.

    The format has no forfeit, and no game is worth more than three cubes. GNU Backgammon scores a
    game only once it has a roll, so each extra one opens with the next of the match's dice.
    """

    def noted(event: Event) -> Event:
        nonlocal match
        match = events.evolve(match, event)
        return event

    for event in log:
        while isinstance(event, events.GameWon):
            cube = match.cube.value
            points = cube * min(event.points // cube, Level.BACKGAMMON)
            if points == event.points:
                break
            yield noted(replace(event, points=points))
            yield noted(events.GameBegan(match.game + 1, crawford=False))
            while match.roll is None:
                yield noted(events.Opened(dice(match.rolls_drawn)))
            event = replace(event, points=event.points - points)
        yield noted(event)


def _move_lines(entries: list[tuple[Seat, str]]) -> Iterator[str]:
    cells = [text for _, text in entries]
    if entries and entries[0][0] is Seat.OPPONENT:
        cells.insert(0, "")
    for at in range(0, len(cells), 2):
        left, right = [*cells[at : at + 2], ""][:2]
        # The padding stays: on a short line GNU Backgammon reads the end of the one before.
        yield f"{at // 2 + 1:3}) {left:<{_COLUMN}}{right}"
