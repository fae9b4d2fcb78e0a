"""Turns what a person types into interaction data, refusing what Discord's app would refuse."""

import math

from .attachments import Attachment, Upload
from .channels import Messageable
from .command_rules import (
    ATTACHMENT,
    BOOLEAN,
    CHANNEL,
    GROUP,
    INTEGER,
    MESSAGE_COMMAND,
    NUMBER,
    ROLE,
    STRING,
    SUBCOMMAND,
    USER,
)
from .errors import Impossible
from .permissions import INVITED, USE_COMMANDS
from .roles import Role

_PLAIN_TYPES = {STRING: (str,), INTEGER: (int,), BOOLEAN: (bool,), NUMBER: (int, float)}


def invocation(fake, name, values, focus=None):
    """The data for `/name` with `values`; with `focus`, while that option is being typed."""
    command, *subcommands = _definitions(fake, name)
    leaf = subcommands[-1] if subcommands else command
    known = {option["name"]: option for option in leaf.get("options") or []}
    if unknown := values.keys() - known.keys():
        raise Impossible(f"/{name} has no option {sorted(unknown)}, only {list(known)}")
    if focus is None:
        for key, option in known.items():
            if option.get("required") and key not in values:
                raise Impossible(f"/{name} requires {key}")
    elif not known.get(focus, {}).get("autocomplete"):
        raise Impossible(f"/{name} does not autocomplete {focus}")

    resolved = {}
    options = []
    for key, value in values.items():
        option = {"name": key, "type": known[key]["type"]}
        if key == focus:
            options.append(option | {"value": str(value), "focused": True})
        else:
            options.append(option | {"value": _value(fake, known[key], value, resolved)})
    for subcommand in reversed(subcommands):
        options = [{"name": subcommand["name"], "type": subcommand["type"], "options": options}]

    data = {"id": command["id"], "name": command["name"], "type": 1}
    if options:
        data["options"] = options
    if resolved:
        data["resolved"] = resolved
    return data


def message_invocation(fake, name, message):
    command = fake.commands.get(name, {})
    if command.get("type") != MESSAGE_COMMAND:
        raise Impossible(f"{name!r} is not registered as a message command")
    return {
        "id": command["id"],
        "name": name,
        "type": MESSAGE_COMMAND,
        "target_id": str(message.id),
        "resolved": {"messages": {str(message.id): message.payload()}},
    }


def focused_type(data):
    options = data["options"]
    while options[0]["type"] in (SUBCOMMAND, GROUP):
        options = options[0]["options"]
    return next(option["type"] for option in options if option.get("focused"))


def _definitions(fake, name):
    path = []
    offered = {
        key: each for key, each in fake.commands.items() if each.get("type") != MESSAGE_COMMAND
    }
    for word in name.split():
        if word not in offered:
            raise Impossible(f"/{name} is not registered: {word!r} is not in {list(offered)}")
        path.append(offered[word])
        options = offered[word].get("options") or []
        offered = {each["name"]: each for each in options if each["type"] in (SUBCOMMAND, GROUP)}
    if offered:
        raise Impossible(f"/{name} needs one of {list(offered)}")
    return path


def _value(fake, option, value, resolved):
    kind = option["type"]
    if kind == USER and hasattr(value, "user"):
        resolved.setdefault("users", {})[str(value.id)] = value.user
        partial = {key: field for key, field in value.payload().items() if key != "user"}
        resolved.setdefault("members", {})[str(value.id)] = partial
        return str(value.id)
    if kind == ROLE and isinstance(value, Role):
        resolved.setdefault("roles", {})[str(value.id)] = value.payload()
        return str(value.id)
    if kind == CHANNEL and isinstance(value, Messageable):
        if value.kind not in (option.get("channel_types") or [value.kind]):
            raise Impossible(f"{option['name']} does not offer a channel of type {value.kind}")
        # These permissions are the person's, not the bot's.
        partial = value.payload() | {"permissions": str(INVITED | USE_COMMANDS)}
        resolved.setdefault("channels", {})[str(value.id)] = partial
        return str(value.id)
    if kind == ATTACHMENT and isinstance(value, Upload):
        attachment = Attachment(fake, value.name, len(value.data), value.data)
        resolved.setdefault("attachments", {})[str(attachment.id)] = attachment.payload()
        return str(attachment.id)
    if type(value) not in _PLAIN_TYPES.get(kind, ()):
        raise Impossible(f"{option['name']} is of type {kind} and cannot be {value!r}")

    choices = [choice["value"] for choice in option.get("choices") or []]
    if choices and value not in choices:
        raise Impossible(f"{option['name']} must be one of {choices}, not {value!r}")
    if kind == STRING:
        what, size = "length", len(value)
        least, most = option.get("min_length", 1), option.get("max_length", 6000)
    else:
        what, size = "value", value
        least, most = option.get("min_value", -math.inf), option.get("max_value", math.inf)
    if not least <= size <= most:
        raise Impossible(f"{option['name']} has {what} {size}, outside {least} to {most}")
    return value
