"""Reads the games of a `.sgf` file. Its analysis is ignored."""

import re
from collections import Counter

from bot.records.errors import RecordCause
from bot.records.mat.syntax import EntryKind
from bot.records.sgf import syntax
from bot.records.sgf.syntax import COLOURS, Node, letter_of, point_of, value, values
from bot.records.transcript import Transcript
from bot.rules.match import Seat
from bot.rules.position import START

BACKGAMMON = "6"
_RULES = {"", "crawford", "crawfordgame", "jacoby", "nocube"}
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
    if first:
        names = value(root, "PW"), value(root, "PB")
        transcript.match(length, names, "crawford" in rules, "jacoby" in rules)
    transcript.game(score, max(number, 0) + 1)
    if unknown := rules.keys() - _RULES:
        raise transcript.flaw(RecordCause.VARIATION, text=rules[min(unknown)])
    played, accepted = _without_resignations(nodes)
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
        if _sets_up(node, opening=not previous):
            if not (previous and "AE" in node and (roll := _PLAY.fullmatch(unplayed))):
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


def _sets_up(node: Node, opening: bool) -> bool:
    """Whether it places the cube or the checkers, other than where a game begins with them."""
    if node.keys() & {"CV", "CP"}:
        return (
            not opening or value(node, "CV") not in ("", "1") or value(node, "CP") not in ("", "c")
        )
    if not node.keys() & {"AE", "AW", "AB"}:
        return False
    # The opening position is symmetrical, so it does not matter which list is whose.
    placed = [Counter(values(node, f"A{colour}")) for colour in COLOURS]
    usual = [
        Counter({letter_of(seat, point): count for point, count in enumerate(START.mover)})
        for seat in Seat
    ]
    return not opening or placed not in (usual, usual[::-1])
