"""A person's settings, with a menu for each."""

from dataclasses import replace

from bot.app.core.parties import Party
from bot.presenter.cards import Button, Card, Menu, lines
from bot.presenter.taps import Tap
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import choice_name
from bot.presenter.wording.venues import Venue
from render.themes import THEMES

AUTOMATIC = "auto"

CHOICES: dict[str, dict[str, object]] = {
    "quick": {"steps": False, "quick": True},
    "auto_roll": {"roll_by_hand": False, "auto_roll": True},
    "coach": {"coach_auto": None, "coach_on": True, "coach_off": False},
    "name_on_page": {"named": True, "unnamed": False},
    "call_me": {"not_called": False, "called": True},
    "theme": {name: name for name in THEMES},
    "home_left": {"right": False, "left": True},
    "text_board": {"picture": False, "text": True},
    "language": {AUTOMATIC: None} | {language: language for language in LANGUAGES},
}
"""For each of a player's settings, what each choice stores."""

NEEDING_A_SERVER = {"name_on_page", "call_me"}
"""These are offered only in a server that has installed the app."""

# A message has room for five menus.
_SHARING_A_MENU = ("quick", "auto_roll", "coach", "name_on_page", "call_me")

SETTING = Family("setting.", CHOICES)


def settings_card(wording: Wording, player: Party) -> Card:
    told: list[str] = []
    menus: dict[str, Menu] = {}
    for setting, choices in CHOICES.items():
        if setting in NEEDING_A_SERVER and wording.venue < Venue.HOME_SERVER:
            continue
        stored = getattr(player.settings, setting)
        current = next((c for c, value in choices.items() if value == stored), next(iter(choices)))
        heading = wording.say(SETTING[setting], choice=choice_name(wording, current))
        options = [Button(choice_name(wording, c), Choose(setting, c)) for c in choices]
        told.append(heading)
        if setting in _SHARING_A_MENU:
            options = [
                replace(option, label=wording.say(SETTING[setting], choice=option.label))
                for option in options
            ]
            earlier = menus["play"].options if menus else []
            menus["play"] = Menu("play", wording.say("menu.play"), [*earlier, *options])
        else:
            menus[setting] = Menu(setting, heading, options)
    return Card(
        lines(wording.say("settings.title"), *told, wording.say("settings.note")),
        list(menus.values()),
    )


class Choose(Tap, verb="set"):
    setting: str
    choice: str
