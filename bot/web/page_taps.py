"""The buttons that a page answers otherwise than the chat does: with no message of its own."""

from bot.app.core.callers import TERMINAL, Caller
from bot.app.core.rate_limits import Allowance, RateLimits
from bot.app.matches import turns
from bot.app.matches.challenges import answering, offering
from bot.app.matches.challenges.challenge import Challenge
from bot.engine.opponent import Strength
from bot.presenter.matches.taps import Automate, Rematch
from bot.web import local
from bot.web.requests import on_page_tap
from bot.web.text import Json
from bot.web.windows import Window


@on_page_tap
async def _rematch(window: Window, caller: Caller, tap: Rematch) -> Json | None:
    """The first to ask challenges the other in the channel, and the second to ask accepts."""
    services = window.services
    table, other = await offering.rematch(services, caller, tap.ref.match_id)
    if table.server.id == TERMINAL:
        return await local.rematch(window, table)
    if not isinstance(other, Challenge):
        services[RateLimits].spend(Allowance.CHALLENGES, caller.user_id)
        is_person, language = not isinstance(other, Strength), window.wording.language
        other = await offering.offer(
            services, caller, other, table.terms, own_language=language, to_be_posted=is_person
        )
        if is_person:
            return None
    if await answering.hold_for_ready(services, caller, other.id):
        return None
    return {
        "go": {"table": (await answering.accept(services, caller, other.id, other.message_id)).id}
    }


@on_page_tap
async def _automate(window: Window, caller: Caller, tap: Automate) -> None:
    await turns.switch_aid(window.services, caller, tap.match_id, tap.game, tap.switch)
    window.is_behind.set()
