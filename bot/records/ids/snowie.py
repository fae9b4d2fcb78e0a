"""Snowie's text for a position: 40 fields between semicolons, seen by the player on roll."""

import re

from bot.records.errors import PositionCause
from bot.records.ids.gnubg_id import read_dice
from bot.rules.errors import BadPosition
from bot.rules.match import Cube, Match, Phase, Seat
from bot.rules.position import BAR, Position, side

_SNOWIE = re.compile(
    r"(?<![0-9])(?P<length>[0-9]{1,4});(?P<jacoby>[01]);[0-9];[0-9];(?P<turn>[01]);"
    r"[^;]{0,100};[^;]{0,100};(?P<crawford>[01]);(?P<own>[0-9]{1,4});(?P<theirs>[0-9]{1,4});"
    r"(?P<cube>[0-9]{1,5});(?P<owner>-1|0|1);(?P<board>(?:-?[0-9]{1,2};){26})"
    r"(?P<first>[0-9]);(?P<second>[0-9])(?![0-9])"
)
_PART_OF_ONE = re.compile(r"(?:-?[0-9]{1,2};){20}")
_CUBES = {2**power for power in range(16)}


def find_snowie(text: str) -> Match | None:
    """Returns the first such position in any text. Raises BadPosition for a faulty one."""
    # Mail and chat wrap a long line wherever they like.
    text = re.sub(r" ?; ?", ";", " ".join(text.split()))
    fields = _SNOWIE.search(text)
    if fields is None and not _PART_OF_ONE.search(text):
        return None
    if fields is None or int(fields["cube"]) not in _CUBES:
        raise BadPosition(PositionCause.ID_BAD_SNOWIE)
    # The opponent's bar comes first, then the mover's points from the ace, and then their bar.
    their_bar, *points, own_bar = (int(count) for count in fields["board"].split(";")[:-1])
    mover = {point: count for point, count in enumerate(points, start=1) if count > 0}
    opponent = {BAR - point: -count for point, count in enumerate(points, start=1) if count < 0}
    position = Position(side(mover | {BAR: abs(own_bar)}), side(opponent | {BAR: abs(their_bar)}))
    length, turn = int(fields["length"]), Seat(int(fields["turn"]))
    own, theirs = int(fields["own"]), int(fields["theirs"])
    roll = read_dice(int(fields["first"]), int(fields["second"]))
    return Match(
        length=length,
        has_cube=True,
        jacoby=fields["jacoby"] == "1" and not length,
        score=turn.put((theirs, theirs), own),
        crawford=fields["crawford"] == "1" and bool(length),
        turn=turn,
        position=position.checked(),
        phase=Phase.MOVE if roll else Phase.ROLL,
        roll=roll,
        cube=Cube(int(fields["cube"]), {"1": turn, "-1": turn.other}.get(fields["owner"])),
    )
