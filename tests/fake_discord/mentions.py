"""Whom a new message notifies."""

import re

from .errors import require, require_length

# What is parsed when a request has no allowed_mentions.
CHANNEL_DEFAULT = {"parse": ["users", "roles", "everyone"]}
INTERACTION_DEFAULT = {"parse": ["users"]}

_USER = re.compile(r"<@!?(\d+)>")
_CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)


def check_allowed_mentions(allowed):
    for kind in ("users", "roles"):
        require_length(f"allowed_mentions.{kind}", allowed.get(kind), 0, 100)
        both = allowed.get(kind) and kind in (allowed.get("parse") or ())
        require(not both, f"allowed_mentions both parses {kind} and lists them")


def could_ping_a_crowd(allowed):
    """Judged whatever the content, because one day that will quote a player named @everyone."""
    return bool(allowed.get("roles") or {"everyone", "roles"} & set(allowed.get("parse") or ()))


def pinged_users(content, allowed):
    mentioned = set(map(int, _USER.findall(_CODE.sub("", content))))
    if "users" in (allowed.get("parse") or ()):
        return mentioned
    return mentioned & set(map(int, allowed.get("users") or ()))
