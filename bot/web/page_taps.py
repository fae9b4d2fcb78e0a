"""The buttons that a page answers otherwise than the chat does: with no message of its own."""

from bot.app.core.callers import TERMINAL, Caller
from bot.app.core.rate_limits import Allowance, RateLimits
from bot.app.groups.chouettes import joining as chouettes
from bot.app.groups.teams import joining as teams
from bot.app.groups.teams import voting
from bot.app.matches.challenges import answering, offering
from bot.app.matches.challenges.challenge import Challenge
from bot.engine.opponent import Strength
from bot.presenter.groups.chouettes.taps import Agree, JoinChouette, LeaveChouette
from bot.presenter.groups.teams.taps import JoinSide, JoinTeam, StopAids
from bot.presenter.matches.taps import Rematch
from bot.web import local
from bot.web.requests import on_page_tap
from bot.web.text import Json
from bot.web.windows import Window


@on_page_tap(Rematch)
async def _rematch(window: Window, caller: Caller, tap: Rematch) -> Json | None:
    """The first to ask challenges the other in the channel, and the second to ask accepts."""
    services = window.services
    table, other = await offering.rematch(services, caller, tap.ref.match_id)
    if table.server.id == TERMINAL:
        return await local.rematch(window, table)
    if not isinstance(other, Challenge):
        services[RateLimits].spend(Allowance.CHALLENGES, caller.user_id, services.now.steady())
        is_person, language = not isinstance(other, Strength), window.wording.language
        other = await offering.offer(
            services, caller, other, table.terms, own_language=language, to_be_posted=is_person
        )
        if is_person:
            return None
    return {
        "go": {"table": (await answering.accept(services, caller, other.id, other.message_id)).id}
    }


@on_page_tap(JoinTeam)
async def _join_team(window: Window, caller: Caller, tap: JoinTeam) -> None:
    await teams.join(window.services, caller, tap.group_id, None)


@on_page_tap(JoinSide)
async def _join_side(window: Window, caller: Caller, tap: JoinSide) -> None:
    await teams.join(window.services, caller, tap.group_id, tap.seat)


@on_page_tap(StopAids)
async def _stop_aids(window: Window, caller: Caller, tap: StopAids) -> None:
    await voting.stop_aids(window.services, caller, tap.match_id)


@on_page_tap(JoinChouette)
async def _join_chouette(window: Window, caller: Caller, tap: JoinChouette) -> None:
    await chouettes.join(window.services, caller, tap.group_id)


@on_page_tap(LeaveChouette)
async def _leave_chouette(window: Window, caller: Caller, tap: LeaveChouette) -> None:
    await chouettes.leave(window.services, caller, tap.group_id)


@on_page_tap(Agree)
async def _agree(window: Window, caller: Caller, tap: Agree) -> None:
    await chouettes.agree(window.services, caller, tap.match_id, tap.to_end)
