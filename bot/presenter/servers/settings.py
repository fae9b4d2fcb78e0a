"""A person's settings, with a menu for each."""

from bot.app.parties import Party
from bot.presenter import taps
from bot.presenter.cards import Button, Card, Menu, lines
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import choice_name
from render.themes import THEMES

AUTOMATIC = "auto"

CHOICES: dict[str, dict[str, object]] = {
    "quick": {"steps": False, "quick": True},
    "theme": {name: name for name in THEMES},
    "home_left": {"right": False, "left": True},
    "text_board": {"picture": False, "text": True},
    "language": {AUTOMATIC: None} | {language: language for language in LANGUAGES},
}
"""For each of a player's settings, what each choice stores."""

SETTING = Family("setting.", CHOICES)


def settings_card(wording: Wording, player: Party) -> Card:
    told, menus = [], []
    for setting, choices in CHOICES.items():
        stored = getattr(player.settings, setting)
        current = next((c for c, value in choices.items() if value == stored), next(iter(choices)))
        heading = wording.say(SETTING[setting], choice=choice_name(wording, current))
        options = [Button(choice_name(wording, c), taps.Choose(setting, c)) for c in choices]
        told.append(heading)
        menus.append(Menu(setting, heading, options))
    return Card(lines(wording.say("settings.title"), *told, wording.say("settings.note")), menus)
