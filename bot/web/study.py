"""Study on a page: a hint, and a finished match's outline, moments and review, to play on from."""

import asyncio

from bot.app.core.callers import TERMINAL, Caller
from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance, RateLimits
from bot.app.core.services import Services
from bot.app.games.local_games import Choice
from bot.app.matches.challenges import answering, offering, set_positions
from bot.app.study import hints, replays, reviews
from bot.app.study.background_reviews import BackgroundReviews
from bot.app.study.replays import Replay, Source
from bot.presenter.cards import Card
from bot.presenter.matches import taps
from bot.presenter.page_wording import local_pair
from bot.presenter.positions import scenes
from bot.presenter.study.advice import advice_scene, advice_text
from bot.rules.errors import Refusal
from bot.web import local
from bot.web.requests import Request, on_page_tap
from bot.web.study_values import may_start_at, outline_json, stop_json
from bot.web.tables import position_json
from bot.web.text import Json, card_json
from bot.web.windows import Window

STOPS_AT_ONCE = 16
"""With this many in an answer, a key that is held down stays within the limit on steps."""


class Outline(Request, type="outline"):
    """Asks for a match's shape, with its review's figures if it has one. It needs no engine."""

    table: int

    async def obey(self, window: Window) -> Json:
        services = window.services
        viewer, caller, _ = await window.at_table(self.table)
        replay = await _load(services, caller, self.table)
        reviewed = worst = None
        if replay.review_id:
            reviewed = await reviews.summary(services, caller, replay.review_id)
            worst = await reviews.opening_page(services, caller, reviewed)
        facts = window.wording, replay, reviewed, worst, viewer
        return {"outline": await asyncio.to_thread(outline_json, *facts)}


class Stops(Request, type="stops"):
    """Asks for a moment of the replay, and is given its neighbours too."""

    table: int
    at: int

    async def obey(self, window: Window) -> Json:
        services = window.services
        viewer, caller, _ = await window.at_table(self.table)
        wording, replay = window.wording, await _load(services, caller, self.table)
        first = self.at - self.at % STOPS_AT_ONCE
        wanted = range(len(replay.moments))[first : first + STOPS_AT_ONCE]
        stops = [await replays.stop_at(services, caller, replay, at) for at in wanted]
        made = (stop_json(wording, replay, stop, viewer) for stop in stops)
        return {"stops": await asyncio.to_thread(list, made)}


class Review(Request, type="review"):
    """Has a match reviewed. It is answered at once, and asked again until it has no progress."""

    table: int
    redo: bool = False

    async def obey(self, window: Window) -> Json | None:
        _, caller, _ = await window.at_table(self.table)
        if counts := window.services[BackgroundReviews].ask(caller, self.table, self.redo):
            return {"progress": counts._asdict()}
        return None


class PlayFrom(Request, type="play_from"):
    """Begins a game against the computer at a moment of the replay."""

    table: int
    at: int

    async def obey(self, window: Window) -> Json:
        services = window.services
        _, caller, _ = await window.at_table(self.table)
        moments = (await _load(services, caller, self.table)).moments
        if self.at >= len(moments) or not may_start_at(moments[self.at]):
            raise Refusal(Cause.UNKNOWN_CONTROL)
        terms = set_positions.for_practising(moments[self.at].match)
        if caller.server_id == TERMINAL:
            white = local_pair(window.wording).callers()[0]
            level = await offering.usual_level(services, white)
            return await local.begin(window, Choice.on(level, terms))
        services[RateLimits].spend(Allowance.CHALLENGES, caller.user_id)
        level, language = await offering.usual_level(services, caller), window.wording.language
        offered = await offering.offer(services, caller, level, terms, own_language=language)
        return {"go": {"table": (await answering.accept(services, caller, offered.id, None)).id}}


@on_page_tap
async def _hint(window: Window, caller: Caller, tap: taps.Hint) -> Json:
    """Answers in the chat's words, with the position that shows the best play."""
    services, wording = window.services, window.wording
    services[RateLimits].spend(Allowance.DIAGRAMS, caller.user_id)
    table, advice = await hints.hint(services, caller, tap.ref)
    card = card_json(Card(advice_text(wording, table.match, advice)))
    scene = advice_scene(wording, table.match, advice, scenes.names_of(wording, table.sides))
    return {"card": card | {"position": position_json(scene)} if scene.arrows else card}


async def _load(services: Services, caller: Caller, match_id: int) -> Replay:
    services[RateLimits].spend(Allowance.STEPS, caller.user_id)
    return await replays.load(services, caller, Source(False, match_id))
