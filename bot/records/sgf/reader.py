"""Reads the games of a `.sgf` file. Its analysis is ignored."""

import re
from collections import Counter
from dataclasses import replace

from bot.records.errors import RecordCause
from bot.records.mat.set_up import SetBoard
from bot.records.mat.syntax import EntryKind
from bot.records.sgf import syntax
from bot.records.sgf.syntax import COLOURS, Node, point_of, value, values
from bot.records.transcript import Transcript
from bot.rules.errors import BadPosition
from bot.rules.match import Cube, Seat, Variant
from bot.rules.position import Position, side

BACKGAMMON = "6"
_RULES = {"", "crawford", "crawfordgame", "jacoby", "nocube", "nackgammon"}
_BOARD = {"AE", "AW", "AB"}
_SETTINGS = _BOARD | {"CV", "CP"}
_OWNERS = {"w": Seat.CHALLENGER, "b": Seat.OPPONENT}
_CUBES = {str(2**power) for power in range(16)}
_ANSWERS = {"take": EntryKind.TAKE, "drop": EntryKind.DROP}
_PLAY = re.compile(r"([1-6])([1-6])((?:[a-y][a-z]){0,8})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,9})(R(?:esign)?)?")
_RESIGNATION = re.compile(r"resign(?::([0-9]{1,9}))?")


def recognises(text: str) -> bool:
    head = text[:4000].translate(syntax.INVISIBLE)
    found = syntax.START.search(head)
    return found is not None and not head[: found.start()].rpartition("\n")[2].strip()


def transcribe(text: str, transcript: Transcript) -> None:
    try:
        for at, nodes in enumerate(syntax.games(text)):
            _game(nodes, transcript, first=at == 0)
    except ValueError:
        raise transcript.flaw(RecordCause.DAMAGED_FILE) from None


def _game(nodes: list[Node], transcript: Transcript, first: bool) -> None:
    root = nodes[0]
    if value(root, "GM") != BACKGAMMON:
        raise transcript.flaw(RecordCause.OTHER_GAME)
    length, number, score = match_info(root)
    rules = rules_in(root)
    variant = Variant.NACKGAMMON if "nackgammon" in rules else Variant.BACKGAMMON
    if first:
        names = value(root, "PW"), value(root, "PB")
        crawford = "crawford" in rules and ("crawfordgame" in rules or length - 1 not in score)
        beavers = "BV" in root
        transcript.match(length, names, crawford, "jacoby" in rules, beavers, variant)
        if "nocube" in rules:
            transcript.without_cube()
    transcript.game(score, max(number, 0) + 1)
    if unknown := rules.keys() - _RULES:
        raise transcript.flaw(RecordCause.VARIATION, text=rules[min(unknown)])
    played, accepted = _without_resignations(nodes)
    _set_up(played, variant, transcript)
    _moves(played, transcript)
    if result := _RESULT.fullmatch(value(root, "RE")):
        resigned = result[3] or accepted
        transcript.win(Seat(COLOURS.index(result[1])), int(result[2]), exact=not resigned)
    elif accepted and accepted[1]:
        transcript.win(*accepted)


def match_info(root: Node) -> tuple[int, int, tuple[int, int]]:
    """Returns the match's length, the game's number from 0, and the score. Raises ValueError."""
    pairs = (each.partition(":") for each in values(root, "MI"))
    info = {name.strip().lower(): number for name, _, number in pairs}
    length, number, white, black = (int(info.get(n, 0)) for n in ("length", "game", "ws", "bs"))
    return length, number, (white, black)


def rules_in(root: Node) -> dict[str, str]:
    """Returns each rule as it is written, by its name in lower case."""
    return {rule.strip().lower(): rule for rule in value(root, "RU").split(":")}


def _without_resignations(nodes: list[Node]) -> tuple[list[Node], tuple[Seat, int] | None]:
    """Takes out the nodes in which Gibbon writes an offer to resign, and its answer.

    It also returns who accepted such an offer, and for how many points (0 if it does not say).
    """
    played: list[Node] = []
    offered, accepted = None, None
    for node in nodes:
        seat, action = action_in(node) or (Seat.CHALLENGER, "")
        if offer := _RESIGNATION.fullmatch(action):
            offered = seat.other, int(offer[1] or 0)
        elif offered and action in ("accept", "reject"):
            offered, accepted = None, offered if action == "accept" else None
        else:
            played.append(node)
    return played, accepted


def action_in(node: Node) -> tuple[Seat, str] | None:
    """Returns who acts in this node and what they do, such as `31hefe` or `double`."""
    for seat, colour in zip(Seat, COLOURS, strict=True):
        if colour in node:
            return seat, "".join(value(node, colour).lower().split())
    return None


def _moves(nodes: list[Node], transcript: Transcript) -> None:
    previous, on_roll, unplayed = "", "", ""
    for node in nodes:
        if previous and node.keys() & _SETTINGS:
            if not ("AE" in node and (roll := _PLAY.fullmatch(unplayed))):
                raise transcript.flaw(RecordCause.SET_POSITION)
            # A roll and then a new board is how an illegal play is kept.
            transcript.unknown_play(Seat(COLOURS.index(on_roll)), (int(roll[1]), int(roll[2])))
            unplayed = ""
        on_roll, unplayed = value(node, "PL") or on_roll, value(node, "DI") or unplayed
        if acted := action_in(node):
            seat, action = acted
            _act(seat, action, previous, transcript)
            previous, on_roll, unplayed = action, COLOURS[seat.other], ""
    # A resignation often follows a roll that was never played.
    if unplayed and on_roll:
        _act(Seat(COLOURS.index(on_roll)), unplayed, previous, transcript)


def _act(seat: Seat, action: str, previous: str, transcript: Transcript) -> None:
    if action == "double":
        transcript.cube(seat, EntryKind.BEAVER if previous == "double" else EntryKind.DOUBLE)
    elif action in _ANSWERS:
        transcript.cube(seat, _ANSWERS[action])
    elif play := _PLAY.fullmatch(action):
        points = [point_of(seat, letter) for letter in play[3]]
        hops = zip(points[::2], points[1::2], strict=True)
        transcript.roll(seat, (int(play[1]), int(play[2])), hops)
    else:
        raise transcript.unreadable(seat)


def _set_up(nodes: list[Node], variant: Variant, transcript: Transcript) -> None:
    """Writes down the board and cube, if they are placed before the game's first action."""
    latest: Node = {}
    for node in nodes:
        if node.keys() & _BOARD:
            # A roll from before the board was placed does not belong to it.
            latest.pop("DI", None)
        latest |= node
        if action_in(node):
            break
    if latest.keys() & _SETTINGS:
        try:
            board = replace(board_in(latest, variant), first_given="DI" in latest or "GD" in latest)
        except BadPosition:
            board = None
        transcript.set_up(board)


def board_in(node: Node, variant: Variant = Variant.BACKGAMMON) -> SetBoard:
    """Returns the board and cube that the node places. Raises BadPosition or ValueError."""
    if (cube := value(node, "CV") or "1") not in _CUBES:
        raise ValueError("no such cube")
    white, black = (
        side(Counter(point_of(seat, letter) for letter in values(node, f"A{COLOURS[seat]}")))
        for seat in Seat
    )
    position = Position(white, black).checked() if node.keys() & _BOARD else variant.start
    return SetBoard(position, Cube(int(cube), _OWNERS.get(value(node, "CP").lower())))
