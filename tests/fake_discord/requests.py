"""One REST request: how it is read, and what the log keeps of it."""

import json
import re
from dataclasses import dataclass, field

from .errors import DiscordError

_DISPOSITION = re.compile(rb' name="([^"]*)"(?:; filename="([^"]*)")?')


@dataclass(eq=False, slots=True)
class Request:
    method: str
    path: str  # Without /api/v10.
    query: dict = field(repr=False)
    time: float = field(repr=False)  # By time.monotonic().
    json: object = field(default=None, repr=False)
    files: dict = field(default_factory=dict, repr=False)  # Index to (name, bytes); not logged.
    status: int = 0
    code: int | None = None
    faulted: bool = False

    def read(self, content_type, body):
        if not body:
            return
        try:
            if content_type.startswith("multipart/form-data"):
                self._read_form(content_type.partition("boundary=")[2].strip('"'), body)
            else:
                self.json = json.loads(body)
        except ValueError as error:
            raise DiscordError(
                400, 50109, "The request body contains invalid JSON.", violation=str(error)
            ) from error

    def _read_form(self, boundary, body):
        self.json = {}
        # One split in memory, not a streaming reader: benchmarks count the fake's time too.
        for part in (b"\r\n" + body).split(b"\r\n--" + boundary.encode())[1:-1]:
            head, _, content = part.partition(b"\r\n\r\n")
            found = _DISPOSITION.search(head)
            if found is None:
                raise ValueError("a form field has no name")
            name, filename = found.groups(b"")
            if name == b"payload_json":
                self.json = json.loads(content)
            else:
                index = int(name.removeprefix(b"files[").removesuffix(b"]"))
                self.files[index] = filename.decode(), content


def retried_refusals(requests):
    """The requests that repeat one which was last answered with a 403 or a 404."""
    last_status = {}
    retried = []
    for request in requests:
        key = request.method, request.path
        if last_status.get(key) in (403, 404):
            retried.append(request)
        # After these two, the same route is rightly asked for something else.
        changed = request.code == 400001 or (request.method, request.code) == ("POST", 10008)
        last_status[key] = None if changed else request.status
    return retried
