"""Turns the errors in a player's reviews into drills."""

import asyncio

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.study.review_rows import read_decision
from bot.rules.match import Match
from data.study import drills
from data.study.drills import Mistake

MATCHES_AT_ONCE = 50
"""A longer history is caught up with over the next few drills."""


async def gather(services: Services, caller: Caller, player_id: int) -> None:
    reader = services.db.reader
    if await drills.has_voided_source(reader, player_id):
        # The voided match's mistakes may also be in other matches, so all are read again.
        async with services.db.transaction() as db:
            await drills.clear_sources(db, player_id)
    for source in await drills.new_sources(reader, player_id, MATCHES_AT_ONCE):
        found = await asyncio.to_thread(_mistakes, await drills.errors_in(reader, source))
        async with services.db.transaction() as db:
            player = await caller.player(db)
            if player is None or player.id != player_id:
                # They were forgotten meanwhile.
                return
            await drills.add(db, player_id, source.match_id, found)


def _mistakes(bodies: list[str]) -> list[Mistake]:
    decisions = zip(map(read_decision, bodies), bodies, strict=True)
    return [Mistake(_key(each.match), each.loss, body) for each, body in decisions]


def _key(match: Match) -> str:
    """All that bears on a decision, whichever colour had it."""
    away = [match.length - match.score[seat] for seat in (match.turn, match.turn.other)]
    cube = match.cube.value, match.cube_objection(match.turn), match.cube.owner is None
    return " ".join(map(str, (match.position.id, match.phase, match.roll, *away, *cube)))
