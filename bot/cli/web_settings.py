"""Reads the live board's two addresses, as people type them."""

import re
from dataclasses import replace

from yarl import URL

from bot.cli.failures import HostError
from bot.web.address import Address

USUAL_HOST, USUAL_PORT = "127.0.0.1", 8470
LONGEST_URL = 300
"""With a secret added, it must fit in the 512 characters of a link button."""

_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+")
_PATH = re.compile(r"(/[\w.~-]+)*/*", re.ASCII)


def web_address(public: str, listen: str) -> Address:
    """A public address with no scheme is HTTPS, unless it is on loopback."""
    public = public.strip("<>")
    has_scheme = ":/" in public
    url = _read(public if has_scheme else f"https://{public}")
    if url is None or not _PATH.fullmatch(url.raw_path) or len(str(url)) > LONGEST_URL:
        raise HostError("host.bad_web_url")
    address = Address(url, *_listening_at(listen))
    if address.is_loopback and not has_scheme:
        return replace(address, public=url.with_scheme("http"))
    if url.scheme != "https" and not address.is_loopback:
        raise HostError("host.web_url_not_https")
    return address


def _listening_at(text: str) -> tuple[str, int]:
    """The host or the port may be left out."""
    text = text.lower().removeprefix("http://")
    if re.fullmatch(r":?[0-9]*", text):
        text = f"{USUAL_HOST}:{text.lstrip(':') or USUAL_PORT}"
    url = _read(f"http://{text}")
    if url is None or url.raw_host is None or url.raw_path != "/":
        raise HostError("host.bad_web_listen")
    return url.raw_host, url.explicit_port or USUAL_PORT


def _read(text: str) -> URL | None:
    """Returns None unless the text is a host, perhaps with a port and a path, and nothing more."""
    try:
        url = URL(text)
    except ValueError:
        return None
    has_more = url.user or url.password or url.query_string or url.fragment
    is_host = _HOST.fullmatch(url.raw_host or "") and url.explicit_port != 0
    return url if url.scheme in ("http", "https") and is_host and not has_more else None
