"""Hints and analysis."""

from bot.app.core.callers import TERMINAL, Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.jobs.kinds import Subject
from bot.app.matches import acting, loading
from bot.app.matches.table import BoardRef, Table
from bot.app.outbox import OneOff
from bot.app.ranking import fair_play
from bot.app.study.guard import objection
from bot.engine import sage
from bot.engine.verdicts import MAX_AWAY, Advice
from bot.engine.workers import Priority
from bot.rules.errors import Refusal, RuleCause
from bot.rules.match import Match, Phase
from bot.rules.position import CHECKERS, OFF

HINT_TAKEN = OneOff("hint taken", Subject.MATCH, by_token=True)
"""The post that tells a channel that a hint was taken in a game between people."""


async def hint(
    services: Services, caller: Caller, ref: BoardRef | None = None, can_post_here: bool = True
) -> tuple[Table, Advice]:
    """Where the bot cannot post, it is for the request to tell the channel of the hint."""
    if ref:
        table = await loading.load(services.db.reader, ref.match_id, caller)
    else:
        table = await acting.table_meant(services, caller)
    if not table.terms.allows_help:
        raise Refusal(Cause.NO_HINTS)
    seat = loading.seat_at(table, caller, ref or table.ref)
    if table.match.phase is Phase.BETWEEN:
        raise Refusal(RuleCause.SESSION_BETWEEN_GAMES)
    if seat is not table.match.actor:
        raise Refusal(RuleCause.NOT_YOUR_TURN, other=table.actor)
    if table.match.resignation:
        raise Refusal(RuleCause.ANSWER_RESIGNATION, other=table.sides[seat.other])
    if why := await objection(services, caller, table.match, pasted=False):
        raise Refusal(why)
    advice = await services.engine.run(Priority.ADVICE, sage.advise, table.match)
    await fair_play.note_help(services, caller, table.id)
    if is_announced(table) and (can_post_here or table.place.channel_id != caller.channel_id):
        async with services.db.transaction() as db:
            await HINT_TAKEN.post(db, table.id, {"seat": seat}, services.now())
    return table, advice


def is_announced(table: Table) -> bool:
    """Returns whether a hint at this table is made known to its channel."""
    return not table.is_practice and table.server.id != TERMINAL


async def analyse(services: Services, caller: Caller, match: Match) -> Advice:
    await check_analysable(services, caller, match)
    advice = await services.engine.run(Priority.ADVICE, sage.advise, match)
    await fair_play.note_help(services, caller)
    return advice


async def check_analysable(services: Services, caller: Caller, match: Match) -> None:
    check_position(match)
    if why := await objection(services, caller, match, pasted=True):
        raise Refusal(why)


def check_position(match: Match) -> None:
    check_length(match)
    if CHECKERS in (match.position.mover[OFF], match.position.opponent[OFF]):
        raise Refusal(Cause.NOTHING_TO_ANALYSE)


def check_length(match: Match) -> None:
    if match.length - min(match.score) > MAX_AWAY:
        raise Refusal(Cause.MATCH_TOO_LONG, limit=MAX_AWAY)
