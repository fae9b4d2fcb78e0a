"""Reads a `.sgf` file that holds one position, as GNU Backgammon's `save position` writes it."""

import re
from itertools import islice

from bot.records.errors import BadRecord, Location, PositionCause, RecordCause
from bot.records.ids.gnubg_id import read_dice
from bot.records.sgf import syntax
from bot.records.sgf.reader import BACKGAMMON, action_in, board_in, match_info, rules_in
from bot.records.sgf.syntax import COLOURS, Node, value, values
from bot.rules.errors import BadPosition
from bot.rules.match import Match, Phase, Seat

_ANSWERS = ("take", "drop")


def read_sgf_position(text: str) -> Match | None:
    """Returns None if the file holds anything else. Raises BadPosition or BadRecord."""
    try:
        nodes, *later = islice(syntax.games(text), 2)
        return None if later or not _is_position(nodes) else _position(nodes)
    except BadPosition:
        raise
    except ValueError:
        raise BadRecord(RecordCause.DAMAGED_FILE, Location()) from None


def _is_position(nodes: list[Node]) -> bool:
    """Whether the game sets up a board, and then holds at most the one decision to be made."""
    if value(nodes[0], "GM") != BACKGAMMON or value(nodes[0], "RE"):
        return False
    acts = [(at, acted[1]) for at, node in enumerate(nodes) if (acted := action_in(node))]
    first = acts[0][0] + 1 if acts else len(nodes)
    actions = [action for _, action in acts]
    one_decision = len(actions) < 2 or actions in (["double", "take"], ["double", "drop"])
    return one_decision and any(node.keys() & {"AW", "AB"} for node in nodes[:first])


def _position(nodes: list[Node]) -> Match:
    root, latest = nodes[0], {name: each for node in nodes for name, each in node.items()}
    length, _, score = match_info(root)
    rules = rules_in(root)
    dice, doubled, on_roll = value(latest, "DI"), False, value(latest, "PL").upper()
    # With its analysis a position has the decision as a node: `double` stands for any cube action.
    for seat, action in filter(None, map(action_in, nodes)):
        doubled |= action in _ANSWERS
        if action not in _ANSWERS:
            on_roll, dice = COLOURS[seat], "" if action == "double" else action[:2]
    if on_roll not in tuple(COLOURS) or not re.fullmatch("(..)?", dice):
        raise ValueError("no player or roll")
    if min(length, *score) < 0:
        raise ValueError("a negative score")
    turn = Seat(COLOURS.index(on_roll))
    roll = read_dice(int(dice[0]), int(dice[1])) if dice and not doubled else None
    if any(rule.startswith("hypergammon") for rule in rules):
        raise BadPosition(PositionCause.ID_VARIANT, n=len(values(latest, "AW")))
    board = board_in(latest)
    return Match(
        length=length,
        has_cube="nocube" not in rules or bool(length),
        jacoby="jacoby" in rules and not length,
        score=score,
        crawford="crawfordgame" in rules,
        turn=turn,
        position=board.position.swapped() if turn is Seat.OPPONENT else board.position,
        phase=Phase.DOUBLED if doubled else Phase.MOVE if roll else Phase.ROLL,
        roll=roll,
        cube=board.cube,
    )
