"""Checks a record's rolls against the secret that it reveals."""

import re
from itertools import takewhile

from bot.records.errors import BadRecord, RecordCause
from bot.rules.dice import Dice, LaterSecret, Roll, commitment, seeded_dice, with_later_secrets

_MOST_SECRETS = 100


def _secret(line: int, text: str) -> bytes:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise BadRecord(RecordCause.BAD_SECRET, line)
    return bytes.fromhex(text)


class DiceCheck:
    """Follows a record's rolls. Where the record has no secret, every roll passes."""

    def __init__(self, tags: dict[str, tuple[int, str]]) -> None:
        self.commitment: str | None = None
        self.later: list[LaterSecret] = []
        self._dice: Dice | None = None
        self._drawn = 0
        if "dicesecret" not in tags and "dicemix" not in tags:
            return
        secret = _secret(*tags.get("dicesecret") or (tags["dicemix"][0], ""))
        mix = tags.get("dicemix", (0, ""))[1]
        for number in takewhile(lambda n: f"dicesecret{n}" in tags, range(2, _MOST_SECRETS + 1)):
            line, text = tags[f"dicesecret{number}"]
            from_line, from_roll = tags.get(f"dicefromroll{number}", (line, ""))
            if not re.fullmatch(r"[0-9]{1,9}", from_roll):
                raise BadRecord(RecordCause.NO_FIRST_ROLL, from_line)
            self.later.append(LaterSecret(int(from_roll), _secret(line, text)))
        self.commitment = commitment(secret)
        self._dice = with_later_secrets(seeded_dice(secret, mix), self.later, mix)

    def opening(self, roll: Roll, line: int) -> None:
        """Checks an opening roll, whose first die is the first player's. Ties use up rolls."""
        if self._dice is None:
            return
        while self._dice(self._drawn).is_double:
            self._drawn += 1
        drawn = self._dice(self._drawn)
        self.roll(roll, line)
        if drawn != roll:
            raise BadRecord(RecordCause.ALTERED_STARTER, line)

    def roll(self, roll: Roll, line: int) -> None:
        if self._dice is None:
            return
        drawn = self._dice(self._drawn)
        self._drawn += 1
        if drawn.dice != roll.dice:
            raise BadRecord(RecordCause.ALTERED_ROLL, line, roll=roll, drawn=drawn)
