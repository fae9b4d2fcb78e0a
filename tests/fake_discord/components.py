"""Buttons and menus: their limits, and the records that tests tap."""

from dataclasses import dataclass, field

from .errors import require, require_length, require_unique

ROW, BUTTON, MENU = 1, 2, 3
LINK_STYLE = 5
_DIE_FACES = "⚀⚁⚂⚃⚄⚅"


@dataclass(frozen=True, slots=True)
class Button:
    label: str | None
    custom_id: str | None
    disabled: bool
    style: int
    emoji: str | None
    url: str | None
    layout: list = field(repr=False, compare=False)  # All the rows as they were around it.


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str | None
    emoji: str | None
    default: bool


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str | None
    custom_id: str
    disabled: bool
    options: tuple[Option, ...]
    layout: list = field(repr=False, compare=False)


def read_rows(layout):
    return [[_read(item, layout) for item in row["components"]] for row in layout]


def _read(item, layout):
    custom_id, disabled = item.get("custom_id"), bool(item.get("disabled"))
    if item["type"] == BUTTON:
        label, style = item.get("label"), item["style"]
        return Button(label, custom_id, disabled, style, _emoji(item), item.get("url"), layout)
    options = tuple(
        Option(o["label"], o["value"], o.get("description"), _emoji(o), bool(o.get("default")))
        for o in item["options"]
    )
    return Menu(item.get("placeholder"), custom_id, disabled, options, layout)


def _emoji(item):
    return (item.get("emoji") or {}).get("name")


def check_layout(layout):
    require_length("the list of rows", layout, 0, 5)
    for row in layout:
        require(row["type"] == ROW, "a classic component must be in a row")
        require_length("a row", row["components"], 1, 5)
        for item in row["components"]:
            if item["type"] == BUTTON:
                _check_button(item)
            else:
                require(item["type"] == MENU, "the fake has only buttons and string menus")
                require(len(row["components"]) == 1, "a menu must be alone in its row")
                _check_menu(item)
    ids = (item.get("custom_id") for row in layout for item in row["components"])
    require_unique("custom_id", filter(None, ids))


def _check_button(button):
    require_length("a button's label", button.get("label"), 0, 80)
    shown = (button.get("label") or "").strip() or button.get("emoji")
    require(shown, "a button needs a label or an emoji")
    _check_emoji(button)
    if button["style"] == LINK_STYLE:
        require(not button.get("custom_id"), "a link button cannot have a custom_id")
        require_length("a button's url", button.get("url"), 1, 512)
    else:
        require(not button.get("url"), "only a link button can have a url")
        require_length("custom_id", button.get("custom_id"), 1, 100)


def _check_menu(menu):
    options = menu.get("options")
    require_length("custom_id", menu.get("custom_id"), 1, 100)
    require_length("a menu's placeholder", menu.get("placeholder"), 0, 150)
    require_length("a menu's list of options", options, 1, 25)
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    require(least <= most <= len(options), "a menu's min_values or max_values is out of range")
    defaults = sum(bool(option.get("default")) for option in options)
    require(defaults <= most, "a menu has more defaults than max_values")
    for option in options:
        require_length("an option's label", option.get("label"), 1, 100)
        require_length("an option's value", option.get("value"), 1, 100)
        require_length("an option's description", option.get("description"), 0, 100)
        _check_emoji(option)
    require_unique("option value", (option["value"] for option in options))


def _check_emoji(item):
    # Python has no table of emoji, so this catches only the likely slips: text and die faces.
    if (name := _emoji(item)) and not item["emoji"].get("id"):
        require(not name.isascii() and name[0] not in _DIE_FACES, f"{name!r} is not an emoji")
