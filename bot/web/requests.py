"""What a page may ask for. Each request is checked as a command would be."""

import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, dataclass_transform

from cattrs import Converter

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Player
from bot.app.core.rate_limits import Allowance, RateLimits
from bot.app.games import local_games, open_games, own_view
from bot.app.groups.teams.voting import BallotPaper, Voted
from bot.app.matches import acting, loading
from bot.app.matches.challenges import seeking
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.delivery import showing
from bot.app.matches.hooks import Answer, Noted
from bot.app.matches.table import BoardRef, Table
from bot.presenter.cards import Card, lines
from bot.presenter.matches.challenges import terms_text
from bot.presenter.matches.seeking import challenger_text, offer_text
from bot.presenter.matches.watching import title
from bot.presenter.page_wording import action_named
from bot.presenter.table_taps import TABLE_TAPS, Acknowledged, Redrawn, listing_in
from bot.presenter.tables import private_card
from bot.presenter.taps import Tap
from bot.presenter.wording import Wording
from bot.rules.actions import Move
from bot.rules.errors import Refusal
from bot.web.tables import Moment
from bot.web.text import Json, card_json, spans
from bot.web.windows import Window
from data.errors import StorageError

MOST_BYTES = 4096

logger = logging.getLogger(__name__)


@dataclass_transform(frozen_default=True)
class Request:
    """Each subclass names its `type`, and is made a frozen dataclass of the message's fields."""

    KINDS: ClassVar[dict[str, type["Request"]]] = {}

    def __init_subclass__(cls, type: str) -> None:
        Request.KINDS[type] = dataclass(frozen=True)(cls)

    async def obey(self, window: Window) -> Json | None:
        """Returns what the answer holds beside its type and its ID."""
        raise NotImplementedError


def _exactly(value: object, kind: type) -> object:
    """The converter would take "7" for a number, and a number too large for SQLite."""
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 2**53):
        raise TypeError(kind)
    if isinstance(value, str):
        # JSON can spell half a character, which could be neither stored nor sent back.
        value.encode()
    return value


_READER = Converter()
for _kind in (int, str, bool):
    _READER.register_structure_hook(_kind, _exactly)


async def obey(window: Window, text: str) -> None:
    """Answers one message. If it has an `id`, so has its answer."""
    request_id = None
    try:
        try:
            fields = json.loads(text)
            request_id = _READER.structure(fields["id"], int) if "id" in fields else None
            request = _READER.structure(fields, Request.KINDS[fields["type"]])
        except (ValueError, TypeError, LookupError, RecursionError, ExceptionGroup):
            raise Refusal(Cause.UNREADABLE_MESSAGE) from None
        if len(text.encode()) > MOST_BYTES:
            raise Refusal(Cause.MESSAGE_TOO_LARGE, limit=MOST_BYTES)
        answer = await request.obey(window)
        if request_id is not None:
            await window.send({"type": "done", "id": request_id, **(answer or {})})
    except Exception as error:
        with suppress(ConnectionError):
            await _report(window, error, request_id)


async def _report(window: Window, error: Exception, request_id: int | None) -> None:
    if isinstance(error, Refusal):
        await window.refuse(error, request_id)
    elif not isinstance(error, ConnectionError):
        is_storage = isinstance(error, StorageError)
        if is_storage:
            window.services.now.stall()
            logger.error("match %s: a page's request was not saved: %s", window.match_id, error)
        else:
            logger.error("match %s: a page's request failed", window.match_id, exc_info=error)
        card = Card(window.wording.say("reply.not_saved" if is_storage else "reply.failed"))
        refused = {"type": "refused", "id": request_id, "cause": "failed", "card": card_json(card)}
        await window.send(refused)


class Open(Request, type="open"):
    table: int | None

    async def obey(self, window: Window) -> None:
        # The page asks only once. If the database is still away, the socket closes and it returns.
        with suppress(StorageError):
            await _spend_step(window)
        window.open(self.table)


class Seen(Request, type="seen"):
    """A visible page has drawn this moment, which starts its player's clock."""

    moment: str

    async def obey(self, window: Window) -> None:
        sent = window.sent
        if sent is None or sent.moment != self.moment:
            return
        window.look(sent.user_id)
        if sent.seating and sent.seating.is_awaited:
            await showing.seen_on_page(window.services, sent.showing.update, sent.user_id)


class Hidden(Request, type="hidden"):
    async def obey(self, window: Window) -> None:
        window.look(None)


class Play(Request, type="play"):
    moment: str
    steps: tuple[tuple[int, int], ...]
    """Each step's starting point and die."""

    async def obey(self, window: Window) -> Json | None:
        viewer, caller, ref = await acting_at(window, self.moment)
        answer = await acting.act(window.services, caller, Move(self.steps), ref)
        return await _answered(window, answer, viewer)


class Typed(Request, type="typed"):
    moment: str
    text: str

    async def obey(self, window: Window) -> Json | None:
        viewer, caller, ref = await acting_at(window, self.moment)
        action = action_named(window.wording, self.text) or Move(self.text)
        answer = await acting.act(window.services, caller, action, ref)
        return await _answered(window, answer, viewer)


class Tapped(Request, type="tap"):
    """One of the buttons that the server sent has been pressed."""

    moment: str
    tap: str

    async def obey(self, window: Window) -> Json | None:
        viewer, caller, ref = await acting_at(window, self.moment)
        tap = Tap.read(self.tap)
        if getattr(getattr(tap, "ref", tap), "match_id", ref.match_id) != ref.match_id:
            raise Refusal(Cause.UNKNOWN_CONTROL)
        if own := PAGE_TAPS.get(type(tap)):
            return await own(window, caller, tap)
        if type(tap) not in TABLE_TAPS:
            raise Refusal(Cause.UNKNOWN_CONTROL)
        answer = await TABLE_TAPS[type(tap)](window.services, caller, tap)
        return await _answered(window, answer, viewer)


class Games(Request, type="games"):
    """Asks for the games of whoever is signed in, and what they may watch or accept."""

    async def obey(self, window: Window) -> Json:
        await _spend_step(window)
        services, listed = window.services, {}
        visitors = await window.visitors()
        settings = visitors[0].player.settings
        wording = Wording(settings.language or window.wording.language, on_discord=False)
        challenges: list[Json] = []
        for who in visitors:
            for each in await seeking.awaiting_ready(services, who.player.id):
                accepted = wording.say("ready.page_listed", opponent=each.opponent)
                told = lines(accepted, terms_text(wording, each.terms))
                challenges.append({"id": each.id, "title": spans(told), "awaitsReady": True})
            for each in await seeking.waiting(services, who.caller):
                told = lines(challenger_text(wording, each), offer_text(wording, each))
                challenges.append({"id": each.id, "title": spans(told)})
            waiting = await own_view.awaiting(services, who.caller)
            own = await open_games.being_played(services, who.caller, who.caller.person)
            others = await open_games.being_played(services, who.caller, None)
            for group, found in (("others", others), ("own", own), ("waiting", waiting)):
                for table in found:
                    name = spans(title(wording, table))
                    listed[table.id] = {"id": table.id, "title": name, "group": group}
        look = {"language": wording.language, "theme": settings.theme}
        return {"games": list(listed.values()), "challenges": challenges, "look": look}


class TakeUp(Request, type="accept"):
    """Accepts a challenge from the list of games."""

    challenge: int

    async def obey(self, window: Window) -> Json:
        await _spend_step(window)
        services = window.services
        server_id = (await loading.stored(services.db.reader, self.challenge)).server.id
        for who in await window.visitors():
            if who.caller.server_id == server_id:
                table = await seeking.take_up(services, who.caller, self.challenge)
                if isinstance(table, Challenge):
                    raise Refusal(Cause.AWAITING_READY, player=table.challenger)
                return {"go": {"table": table.id}}
        raise Refusal(Cause.GONE)


async def _spend_step(window: Window) -> None:
    """Reading a table or the list of games counts as pressing More does."""
    for user_id in {each.player.user_id for each in await window.visitors()}:
        window.services[RateLimits].spend(Allowance.STEPS, user_id)


async def acting_at(window: Window, moment: str) -> tuple[Player, Caller, BoardRef]:
    """Returns who is acting, provided that the table is still at the moment that the page showed.

    So an action that is sent twice is taken once.
    """
    viewer, caller, table = await window.at_table()
    current = Moment.of(table, await acting.seating(window.services, table, caller.user_id))
    if moment != str(current):
        raise Refusal(Cause.OLD_BOARD)
    return viewer, caller, current.ref


async def _answered(window: Window, answer: Answer, viewer: Player) -> Json | None:
    """Only a question needs a card. Any change, a ballot too, reaches the page by the feed."""
    if isinstance(answer, Table):
        await local_games.ready_for_both(window.services, answer)
    if isinstance(answer, Table | Noted | Voted | BallotPaper | Acknowledged | Redrawn):
        return None
    return {"card": card_json(private_card(window.wording, answer, viewer))}


PAGE_TAPS: dict[type[Tap], Callable[[Window, Caller, Any], Awaitable[Json | None]]] = {}
"""The buttons that a page answers otherwise than the chat does."""
on_page_tap = listing_in(PAGE_TAPS)
