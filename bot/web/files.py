"""The files that make up the page. They are compressed once, and served from memory."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import asdict
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from aiohttp import web

from bot.presenter.page_wording import WITHOUT_DISCORD
from bot.presenter.wording.catalogue import ENGLISH, LANGUAGES, catalogue
from render.themes import THEMES

TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "json": "application/json",
    "svg": "image/svg+xml",
}


class File(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    tag: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "File":
        tag = f'W/"{sha256(content).hexdigest()[:16]}"'
        return cls(TYPES[name.rpartition(".")[2]], content, gzip.compress(content), tag)

    def response(self, request: web.Request) -> web.Response:
        headers = {"ETag": self.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self.tag:
            return web.Response(status=304, headers=headers)
        body = self.plain
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self.compressed, "gzip"
        return web.Response(
            body=body, content_type=self.content_type, charset="utf-8", headers=headers
        )


def page_files(is_local: bool = False) -> dict[str, File]:
    """Returns each file by its path: the page's own, the themes' colours and the words."""
    found = dict(_walk(files("bot.web") / "page"))
    found["themes.css"] = _themes().encode()
    found |= {
        f"words/{each}.json": json.dumps(_words(each, is_local)).encode() for each in LANGUAGES
    }
    return {name: File.of(name, content) for name, content in found.items()}


def _walk(folder: Traversable, above: str = "") -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _walk(each, f"{above}{each.name}/")
        elif each.name.rpartition(".")[2] in TYPES:
            yield above + each.name, each.read_bytes()


def _words(language: str, is_local: bool) -> dict[str, tuple[str, ...]]:
    """Returns the messages whose keys begin with `page.`, each with its plural forms."""
    messages = catalogue(ENGLISH).messages | catalogue(language).messages
    if is_local:
        messages |= {key: messages[other] for key, other in WITHOUT_DISCORD.items()}
    return {key: forms for key, forms in messages.items() if key.startswith("page.")}


def _themes() -> str:
    """Returns the pictures' colours as CSS properties, such as `--felt` and `--white-rim`."""
    return "\n".join(
        f'[data-theme="{name}"] {{ {" ".join(_colours("-", asdict(theme)))} }}'
        for name, theme in THEMES.items()
    )


def _colours(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, tuple) and isinstance(value[0], int):
        yield f"{name}: #{bytes(value).hex()};"
    else:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _colours(f"{name}-{key}", part)
