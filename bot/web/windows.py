"""One open page: whose it is, which table it shows, and keeping it current."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.app import sign_ins
from bot.app.core.callers import TERMINAL, Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.parties import Player
from bot.app.core.services import Services
from bot.app.games import open_games
from bot.app.matches import acting, loading
from bot.app.matches.delivery import showing, updates
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.delivery.showing import Showing
from bot.app.matches.hooks import Seating
from bot.app.matches.table import Table
from bot.app.sign_ins import Visitor
from bot.presenter.page_wording import PageWording
from bot.presenter.refusals import refusal_card
from bot.rules.errors import Refusal
from bot.web import tables
from bot.web.group_tables import with_group
from bot.web.text import Json, card_json

CHECK_SECONDS = 60
"""A page that nothing has changed for is closed within this long of its sign-in's end."""


class Sent(NamedTuple):
    """What a page was last sent."""

    showing: Showing
    seating: Seating | None
    moment: str
    user_id: int


class Window:
    def __init__(
        self,
        services: Services,
        secrets: dict[int, str],
        locale: str | None,
        send: Callable[[Json], Awaitable[None]],
        windows_at: "defaultdict[int, set[Window]]",
    ) -> None:
        self.services = services
        self.secrets = secrets
        self.send = send
        self.speak(locale or "en")
        self.match_id: int | None = None
        self.sent: Sent | None = None
        self.is_behind = asyncio.Event()
        self._locale = locale
        self._windows_at = windows_at
        self._looking: tuple[int, int] | None = None

    def speak(self, language: str) -> None:
        self.wording = PageWording(language, on_discord=False, is_local=self.services.is_local)

    def open(self, match_id: int | None) -> None:
        """Turns to a table, or to none. The page is then sent its whole state."""
        if match_id != self.match_id:
            self.leave()
        self.sent = None
        if match_id is not None:
            self.match_id = match_id
            self._windows_at[match_id].add(self)
            self.is_behind.set()

    def leave(self) -> None:
        self.look(None)
        if self.match_id is not None:
            self._windows_at[self.match_id].discard(self)
            if not self._windows_at[self.match_id]:
                del self._windows_at[self.match_id]
        self.match_id = self.sent = None

    def look(self, user_id: int | None) -> None:
        """Notes who is looking at the table. None means that the page is hidden."""
        if self._looking:
            self.services[Attention].page_hidden(*self._looking)
            if user_id is None and self.sent and self.sent.seating:
                # The channel may have been lagging because this player was here.
                table = self.sent.showing.update.table
                self.services[Feed].tell(Change(table.server.id, table.id))
        self._looking = (self.match_id, user_id) if self.match_id and user_id else None
        if self._looking:
            self.services[Attention].page_shown(*self._looking)

    async def visitors(self) -> list[Visitor]:
        """Returns whom the browser is signed in as, and refuses one that is nobody."""
        found = []
        for server_id, secret in self.secrets.items():
            with suppress(Refusal):
                found.append(await sign_ins.visitor(self.services, server_id, secret))
        if not found:
            raise Refusal(Cause.SIGNED_OUT)
        return found

    async def at_table(self, match_id: int | None = None) -> tuple[Player, Caller, Table]:
        """Checks the sign-in afresh, and returns who is asking at a table, or else the open one."""
        if match_id is None and (match_id := self.match_id) is None:
            raise Refusal(Cause.NO_GAME)
        who, caller, table = await sign_ins.at_table(self.services, self.secrets, match_id)
        language = who.player.settings.language or table.server.spoken_to(self._locale)
        self.speak(language)
        if table.server.id == TERMINAL and isinstance(mover := table.actor, Player):
            # Two people share the screen, and it is whoever must act that has it.
            caller = replace(caller, person=Person(mover.user_id, mover.name, mover.username))
        return who.player, caller, table

    async def refuse(self, refusal: Refusal, request_id: int | None = None) -> None:
        card = card_json(refusal_card(self.wording, refusal))
        await self.send({"type": "refused", "id": request_id, "cause": refusal.cause, "card": card})

    async def keep_current(self) -> None:
        """Changes that arrive while a state is being sent are gathered into the next."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(CHECK_SECONDS):
                    await self.is_behind.wait()
            has_changed = self.is_behind.is_set()
            self.is_behind.clear()
            try:
                if self.match_id is None:
                    await self.visitors()
                else:
                    await self._send_table(has_changed)
            except Refusal as refusal:
                self.leave()
                await self.visitors()
                await self.refuse(refusal)

    async def _send_table(self, has_changed: bool) -> None:
        services, before = self.services, self.sent
        viewer, caller, table = await self.at_table()
        if not has_changed:
            return
        since = before.showing.update.table.seq if before else None
        shown = await showing.of(services, await updates.update_for(services, table, since))
        seating = await acting.seating(services, table, caller.user_id)
        events = shown.update.unshown
        if before is None:
            events = await loading.events_of(services.db.reader, table)
        following = await open_games.after(services, table, viewer.id) if table.match.over else None
        is_overtaken = await showing.is_overtaken(services, table)
        if is_overtaken or self.match_id != table.id or self.sent is not before:
            # A move has come or the page has asked for a table meanwhile, so it is behind again.
            return
        state = tables.table_json(self.wording, shown, seating, viewer, events, before is None)
        state |= tables.following_json(self.wording, following, viewer)
        state = with_group(state, self.wording, shown, seating, viewer)
        self.sent = Sent(shown, seating, state["moment"], caller.user_id)
        await self.send(state)
        is_new = before is None or before.moment != state["moment"]
        if is_new and seating and "play" in seating.choices:
            await self.send(await tables.graph_json(table.match, state["moment"]))
