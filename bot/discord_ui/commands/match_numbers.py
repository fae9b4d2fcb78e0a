"""An option that names a match by its number."""

import re
from functools import partial

from bot.app.admin import moderation
from bot.app.core.errors import Cause
from bot.app.matches.table import Status, Table
from bot.discord_ui.interactions.requests import Request
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import score_for
from bot.presenter.wording.markup import plain
from bot.rules.errors import Refusal
from bot.rules.match import Seat

# Autocomplete looks through this many of the latest matches. Any other can be typed by number.
SEARCHED = 200


def match_number(typed: str) -> int:
    """Autocomplete may send a whole choice's name, which begins with the number."""
    number = re.match(r"\s*#?\s*(\d{1,15})(?!\d)", typed)
    if number is None:
        raise Refusal(Cause.NOT_A_MATCH_NUMBER)
    return int(number[1])


async def _matches(status: Status, request: Request, typed: str) -> list[tuple[str, str]]:
    found = await moderation.recent_matches(request.services, request.caller, status, SEARCHED)
    wording = await request.own_wording()
    named = [(_label(wording, table), str(table.id)) for table in found]
    return [(name, number) for name, number in named if typed.casefold() in name.casefold()]


open_matches = partial(_matches, Status.PLAYING)
finished_matches = partial(_matches, Status.FINISHED)


def _label(wording: Wording, table: Table) -> str:
    white, black = (plain(wording.name(player)) for player in table.sides)
    is_unknown = table.is_elsewhere and not any(table.match.score)
    score = "–" if is_unknown else score_for(table.match, Seat.CHALLENGER)
    return f"#{table.id} {white} {score} {black}"
