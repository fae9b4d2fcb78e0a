"""Checks a record's rolls against the secret that it reveals."""

import re

from bot.records.errors import BadRecord, Flaw
from bot.rules.dice import Dice, Roll, commitment, seeded_dice


class DiceCheck:
    """Where the record has no secret, every roll passes."""

    def __init__(self, tags: dict[str, tuple[int, str]]) -> None:
        self.commitment: str | None = None
        self._dice: Dice | None = None
        self._drawn = 0
        if "dicesecret" not in tags and "dicemix" not in tags:
            return
        line, secret = tags.get("dicesecret") or (tags["dicemix"][0], "")
        if not re.fullmatch(r"[0-9a-fA-F]{64}", secret):
            raise BadRecord(Flaw.BAD_SECRET, line)
        self.commitment = commitment(bytes.fromhex(secret))
        self._dice = seeded_dice(bytes.fromhex(secret), tags.get("dicemix", (0, ""))[1])

    def opening(self, roll: Roll, line: int) -> None:
        """The first die is the first player's. Ties before it use up rolls."""
        if self._dice is None:
            return
        while self._dice(self._drawn).is_double:
            self._drawn += 1
        drawn = self._dice(self._drawn)
        self.roll(roll, line)
        if drawn != roll:
            raise BadRecord(Flaw.ALTERED_STARTER, line)

    def roll(self, roll: Roll, line: int) -> None:
        if self._dice is None:
            return
        drawn = self._dice(self._drawn)
        self._drawn += 1
        if drawn.dice != roll.dice:
            raise BadRecord(Flaw.ALTERED_ROLL, line, roll=roll, drawn=drawn)
