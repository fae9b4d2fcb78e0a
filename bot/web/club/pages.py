"""Serves clubs' pages, within limits that keep a crowd of visitors from slowing any game.

Everyone who asks for a view shares one making of it. Views are made one at a time, with a rest
after each, so the work has a ceiling however many ask.
"""

import asyncio
import json
import re
import time
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from aiohttp import web
from cachetools import LRUCache, TTLCache

from bot.app.admin import club_page
from bot.app.admin.club_page import Visit
from bot.app.core.places import Server
from bot.app.core.services import Services
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal
from bot.web.club import views
from bot.web.files import File
from bot.web.text import Json, spans
from data.errors import StorageError
from render.pictures import Picture, kind_of

REQUESTS_A_SECOND = 200
FRESH_SECONDS = 2
MOST_WAITING = 32
VIEWS_KEPT = 64
REST = 4
"""The rest after a view is this many times as long as making it took."""

_PLACE = re.compile(r"(?:(leaderboard|series|event|match)/([0-9]{1,15})(?:/([0-9]{1,4}))?)?")


class _Asked(NamedTuple):
    server_id: int
    kind: str
    number: int
    page: int


class _Made(NamedTuple):
    view: File
    pictures: list[bytes | None]
    """There is an item for each section."""


class ClubPages:
    def __init__(self, services: Services, serves: Callable[[int], bool], shell: File) -> None:
        self._services = services
        self._serves = serves
        self._shell = shell
        self._fresh: TTLCache[_Asked, _Made] = TTLCache(
            VIEWS_KEPT, FRESH_SECONDS, services.now.steady
        )
        self._making: dict[_Asked, asyncio.Task[_Made]] = {}
        self._drawn: LRUCache[Picture, bytes] = LRUCache(VIEWS_KEPT)
        self._turn = asyncio.Lock()
        self._second = self._requests = 0

    def routes(self, path: str) -> list[web.RouteDef]:
        page = path + "/club/{slug:[a-z0-9]+}"
        return [
            web.get(page, self._page),
            web.get(page + "/view", self._view),
            web.get(page + "/picture/{section:[0-9]}", self._picture),
        ]

    async def close(self) -> None:
        for task in self._making.values():
            task.cancel()
        await asyncio.gather(*self._making.values(), return_exceptions=True)

    async def _page(self, request: web.Request) -> web.Response:
        await self._admit(request)
        return self._shell.response(request)

    async def _view(self, request: web.Request) -> web.Response:
        return (await self._shared(request)).view.response(request)

    async def _picture(self, request: web.Request) -> web.Response:
        pictures = dict(enumerate((await self._shared(request)).pictures))
        if (png := pictures.get(int(request.match_info["section"]))) is None:
            raise web.HTTPNotFound
        return web.Response(body=png, content_type="image/png")

    async def _admit(self, request: web.Request) -> int:
        """Returns the server's ID. That is never cached, so a page that is turned off is gone."""
        if (second := int(self._services.now.steady())) != self._second:
            self._second, self._requests = second, 0
        self._requests += 1
        if self._requests > REQUESTS_A_SECOND:
            raise web.HTTPTooManyRequests(headers={"Retry-After": "5"})
        try:
            server_id = await club_page.server_at(self._services, request.match_info["slug"])
        except StorageError:
            raise web.HTTPServiceUnavailable from None
        if server_id is None or not self._serves(server_id):
            raise web.HTTPNotFound(text=Wording().plain("club_page.off"))
        return server_id

    async def _shared(self, request: web.Request) -> _Made:
        server_id = await self._admit(request)
        # A fragment that names no view leads to the front page.
        place = _PLACE.fullmatch(request.query.get("at", ""))
        kind, number, page = place.groups("") if place else ("", "", "")
        asked = _Asked(server_id, kind, int(number or 0), int(page or 0))
        if made := self._fresh.get(asked):
            return made
        if asked not in self._making:
            if len(self._making) >= MOST_WAITING:
                raise web.HTTPTooManyRequests(headers={"Retry-After": "5"})
            self._making[asked] = asyncio.create_task(self._in_turn(asked))
            self._making[asked].add_done_callback(lambda _: self._making.pop(asked))
        try:
            return await asyncio.shield(self._making[asked])
        except StorageError:
            raise web.HTTPServiceUnavailable from None

    async def _in_turn(self, asked: _Asked) -> _Made:
        await self._turn.acquire()
        began = time.monotonic()
        try:
            made = self._fresh[asked] = await self._make(asked)
            return made
        finally:
            rest = REST * (time.monotonic() - began)
            asyncio.get_running_loop().call_later(rest, self._turn.release)

    async def _make(self, asked: _Asked) -> _Made:
        server = await Server.load(self._services.db.reader, asked.server_id)
        wording = Wording(server.language, on_discord=False)
        visit = Visit.to(self._services, server.id, wording.plain("club_page.anonymous"))
        try:
            sections = await views.view(visit, wording, asked.kind, asked.number, asked.page)
        except Refusal:
            # What is private is answered just as what does not exist.
            sections = [views.Section("", wording.say("club_page.not_here"))]
        name = visit.club_name or wording.plain("club_page.title")
        return await asyncio.to_thread(self._finish, wording, name, asked.kind, sections)

    def _finish(
        self, wording: Wording, name: str, kind: str, sections: list[views.Section]
    ) -> _Made:
        pictures = [self._draw(each.picture) if each.picture else None for each in sections]
        view = {
            "language": wording.language,
            "name": name,
            "kind": kind,
            "words": {
                "back": wording.plain("club_page.back"),
                "asText": wording.plain("club_page.as_text"),
                "off": wording.plain("club_page.off"),
                "behind": wording.plain("club_page.behind"),
            },
            "sections": list(map(_section_json, sections, pictures)),
        }
        return _Made(File.of("view.json", json.dumps(view).encode()), pictures)

    def _draw(self, picture: Picture) -> bytes:
        if picture not in self._drawn:
            self._drawn[picture] = kind_of(picture).draw(picture)
        return self._drawn[picture]


def _section_json(section: views.Section, png: bytes | None) -> Json:
    return {
        "heading": spans(section.heading),
        "text": spans(section.text),
        "picture": png and sha256(png).hexdigest()[:16],
        "alt": section.alt,
        "links": [{"place": place, "text": spans(text)} for place, text in section.links],
        "turning": [{"place": place, "text": spans(text)} for place, text in section.turning],
    }
