"""What Discord demands of command definitions and of autocomplete's choices."""

import json
import re
from functools import cache

from .errors import require, require_length, require_unique

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE = range(1, 9)
NUMBER, ATTACHMENT = 10, 11
SLASH_COMMAND, MESSAGE_COMMAND = 1, 3

LOCALES = frozenset(
    re.findall(
        r"\S+",
        "ar bg cs da de el en-GB en-US es-419 es-ES fi fr he hi hr hu id it ja ko lt nl no pl "
        "pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW",
    )
)
# Devanagari and Thai are listed because their vowel signs are not letters to \w.
_NAME = re.compile(r"[-'\w\u0900-\u097f\u0e00-\u0e7f]{1,32}")


def check_commands(commands):
    _check_once(json.dumps(commands))


@cache
def _check_once(text):
    """A list that passes is remembered, because every test's bot registers the same one."""
    commands = json.loads(text)
    require_length("the list of commands", commands, 0, 100)
    require_unique("command", (command["name"] for command in commands))
    for command in commands:
        where = f"/{command['name']}"
        kind = command.get("type") or SLASH_COMMAND
        if kind == MESSAGE_COMMAND:
            _check_message_command(command)
            continue
        require(kind == SLASH_COMMAND, f"{where}: the fake has only slash and message commands")
        _check_definition(where, command, {SUBCOMMAND, GROUP})
        require(_size(command) <= 8000, f"{where} has more than 8000 characters in all")


def check_choices(where, choices, option_type):
    require_length(f"{where}: the list of choices", choices, 0, 25)
    value_type = {STRING: str, INTEGER: int, NUMBER: int | float}[option_type]
    for choice in choices:
        for name in _spellings(where, choice, "name"):
            require_length(f"{where}: a choice's name", name, 1, 100)
        value = choice["value"]
        require(isinstance(value, value_type), f"{where}: choice {value!r} is of the wrong type")
        require_length(f"{where}: a choice's value", str(value), 0, 100)


def _check_message_command(command):
    where = command["name"]
    for name in _spellings(where, command, "name"):
        require_length(f"{where}: name", name, 1, 32)
    for field in ("description", "options"):
        require(not command.get(field), f"{where}: a message command takes no {field}")


def _check_definition(where, definition, may_nest):
    for name in _spellings(where, definition, "name"):
        valid = _NAME.fullmatch(name) and name == name.lower()
        require(valid, f"{where}: name {name!r} is not 1 to 32 lower-case letters, digits, - or _")
    for description in _spellings(where, definition, "description"):
        require_length(f"{where}: description", description, 1, 100)
    if choices := definition.get("choices"):
        require(not definition.get("autocomplete"), f"{where} has both choices and autocomplete")
        check_choices(where, choices, definition["type"])

    options = definition.get("options") or []
    require_length(f"{where}: the list of options", options, 0, 25)
    require_unique(f"{where}: option", (option["name"] for option in options))
    kinds = {option["type"] for option in options}
    if kinds & {SUBCOMMAND, GROUP}:
        require(kinds <= may_nest, f"{where} nests too deep, or mixes subcommands with options")
    required = [bool(option.get("required")) for option in options]
    in_order = required == sorted(required, reverse=True)
    require(in_order, f"{where} has a required option after an optional one")
    for option in options:
        inner = {SUBCOMMAND} if option["type"] == GROUP else set()
        _check_definition(f"{where} {option['name']}", option, inner)


def _spellings(where, definition, field):
    translations = definition.get(f"{field}_localizations") or {}
    for locale in translations:
        require(locale in LOCALES, f"{where}: {locale!r} is not a Discord locale")
    return [definition.get(field) or "", *translations.values()]


def _size(definition):
    """The characters that count towards a command's total: the longest translation of each text."""
    size = len(str(definition.get("value", "")))
    for field in ("name", "description"):
        size += max(map(len, _spellings("", definition, field)))
    children = (definition.get("options") or []) + (definition.get("choices") or [])
    return size + sum(map(_size, children))
