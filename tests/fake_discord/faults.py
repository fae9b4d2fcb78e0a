"""Errors that a test arranges for requests still to come."""

import re
from dataclasses import dataclass

from .errors import DiscordError


@dataclass(eq=False)
class Fault:
    method: str
    path_regex: str
    status: int
    code: int
    times: int | None
    after: bool
    retry_after: float
    is_global: bool = False
    hits: int = 0

    def applies_to(self, request):
        return (
            (self.times is None or self.hits < self.times)
            and self.method in ("*", request.method)
            and re.search(self.path_regex, request.path) is not None
        )

    def error(self):
        retry_after = self.retry_after if self.status == 429 else None
        error = DiscordError(
            self.status, self.code, "Arranged by the test", retry_after=retry_after
        )
        if self.is_global:
            error.body["global"] = True
        return error
