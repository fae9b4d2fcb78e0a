"""A second look at one position, at the engine's best practical level."""

import time
from collections.abc import Awaitable, Callable

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.ranking import fair_play
from bot.app.study import hints
from bot.engine import deeper
from bot.engine.verdicts import Advice
from bot.engine.workers import Engine
from bot.rules.errors import Refusal
from bot.rules.match import Match

MAX_SEARCHES = 10
"""No more are taken at once, so that the last still ends while its message can be edited."""

Report = Callable[[float], Awaitable[None]]
"""Is told what fraction of the work is done."""


async def analyse(services: Services, caller: Caller, match: Match, report: Report) -> Advice:
    await hints.check_analysable(services, caller, match)
    if caller.user_id in services.searching:
        raise Refusal(Cause.ONE_SEARCH)
    if len(services.searching) >= MAX_SEARCHES:
        raise Refusal(Cause.SEARCHES_FULL)
    services.searching.add(caller.user_id)
    try:
        advice = await search(services.engine, match, report)
    finally:
        services.searching.remove(caller.user_id)
    # A rated match may have reached the position in the meantime.
    await hints.check_analysable(services, caller, match)
    await fair_play.note_help(services, caller)
    return advice


async def search(engine: Engine, match: Match, report: Report) -> Advice:
    """Searches in the reviews' workers, queued behind whoever has had less of their time."""
    began = time.monotonic()
    await report(0)
    planned = await engine.review(0, deeper.plan, match)
    findings: list[deeper.Finding] = []
    for done, step in enumerate(planned.steps, start=1):
        await report(done / (len(planned.steps) + 1))
        findings.append(await engine.review(time.monotonic() - began, step))
    return deeper.combine(planned, findings)
