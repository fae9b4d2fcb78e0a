"""The way of every REST request: read, authorise, route, check, answer and log."""

import json
import re
import time
import traceback
from collections import deque

from aiohttp import web
from aiohttp.http import HttpProcessingError

from . import application_routes, channel_routes, interaction_routes, thread_routes
from .errors import DiscordError
from .requests import Request
from .schema import check_schema

PREFIX = "/api/v10"

_ROUTES = [
    (method, re.compile(re.sub(r"\{\w+\}", "([^/]+)", template)), template, handler)
    for module in (interaction_routes, channel_routes, thread_routes, application_routes)
    for method, template, handler in module.ROUTES
]

# discord.py takes a 429 without Via for a ban, and sends one request at a time to a route that
# has not told it a limit.
_HEADERS = {
    "Via": "1.1 google",
    "X-RateLimit-Limit": "1000",
    "X-RateLimit-Remaining": "999",
    "X-RateLimit-Reset-After": "1",
}
# It parses a body only if the type is exactly this, with no charset.
_JSON_HEADERS = _HEADERS | {"Content-Type": "application/json"}


class Rest:
    def __init__(self, fake, validate, requests_per_second):
        self.faults = []
        self.emptying = []
        self.delays = []
        self.banned = False
        self._fake = fake
        self._validate = validate
        self._recent = deque(maxlen=requests_per_second or 0)

    async def serve(self, http):
        try:
            body = await http.content.read()
        except (ConnectionError, HttpProcessingError):
            # The client died while sending, and half a request has no effect.
            return web.Response(status=400)

        if released := _take(self.delays, http):
            await released.wait()

        # Nothing below awaits, so a request takes effect whole or not at all.
        path = http.path.removeprefix(PREFIX)
        request = Request(http.method, path, dict(http.query), time.monotonic())
        if self.banned:
            request.status = 429
            self._fake.record(request)
            return web.Response(status=429, text="You are being blocked from accessing our API")
        try:
            request.read(http.headers.get("Content-Type", ""), body)
            answer = self._answer(request, http.headers.get("Authorization"))
            request.status = 204 if answer is None else 200
        except DiscordError as error:
            answer = error.body
            request.status, request.code = error.status, answer["code"]
            if error.violation:
                self._fake.violations.append(f"{request.method} {path}: {error.violation}")
        except Exception:
            # A 500 would be retried for 25 seconds before the test got to see the cause.
            answer = {"code": 0, "message": "The fake could not handle this request"}
            request.status, request.code = 400, 0
            self._fake.violations.append(f"{request.method} {path}: {traceback.format_exc()}")
        request.files = {}
        self._fake.record(request)

        bucket = {}
        if reset_after := _take(self.emptying, http):
            bucket = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": str(reset_after)}
        if answer is None:
            return web.Response(status=204, headers=_HEADERS | bucket)
        encoded = json.dumps(answer).encode()
        return web.Response(status=request.status, body=encoded, headers=_JSON_HEADERS | bucket)

    def _answer(self, request, authorization):
        template, handler, arguments = _route(request)
        by_token = template.startswith(("/interactions/", "/webhooks/"))
        if not by_token:
            if authorization != f"Bot {self._fake.token}":
                raise DiscordError(401, 0, "401: Unauthorized")
            self._count_towards_rate_limit(request.time)

        fault = next((fault for fault in self.faults if fault.applies_to(request)), None)
        if fault:
            fault.hits += 1
            request.faulted = True
            if by_token and (interaction := self._fake.interactions.get(arguments[1])):
                interaction.disturbed = True
            if not fault.after:
                raise fault.error()

        if self._validate:
            check_schema(request.method, template, request.json)
        answer = handler(self._fake, request, *arguments)
        if fault:
            raise fault.error()
        return answer

    def _count_towards_rate_limit(self, now):
        recent = self._recent
        if recent and len(recent) == recent.maxlen and now - recent[0] < 1:
            raise DiscordError(
                429,
                0,
                "You are being rate limited.",
                violation=f"more than {recent.maxlen} requests in a second",
                retry_after=recent[0] + 1 - now,
            )
        recent.append(now)


def _take(arranged, http):
    """Removes and returns the first thing that a test has arranged for a request like this."""
    for each in arranged:
        method, path_regex, value = each
        if method == http.method and re.search(path_regex, http.path):
            arranged.remove(each)
            return value
    return None


def _route(request):
    for method, pattern, template, handler in _ROUTES:
        if method == request.method and (found := pattern.fullmatch(request.path)):
            return template, handler, found.groups()
    raise DiscordError(404, 0, "404: Not Found", violation="the fake has no such route")
