"""A tournament's results with its players' names, for showing and exporting."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.app.core.parties import Party
from bot.tournaments.competition import Competition


class Sheet(NamedTuple):
    name: str
    """As the organiser typed it, so it must be escaped before it is shown."""
    competition: Competition
    parties: Mapping[int, Party]
    """By entrant ID."""
