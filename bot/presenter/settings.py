"""A person's settings, with a menu for each."""

from bot.presenter.cards import Button, Card, Menu, Verb, lines, tap
from bot.presenter.catalogue import LANGUAGES
from bot.presenter.voice import Voice
from data.players import Player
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


def choice_name(voice: Voice, choice: str) -> str:
    if choice in LANGUAGES:
        return Voice(choice).say("language.name")
    return voice.say(f"choice.{choice}")


def settings_card(voice: Voice, player: Player) -> Card:
    told, menus = [], []
    for setting, choices in CHOICES.items():
        stored = getattr(player, setting)
        current = next((c for c, value in choices.items() if value == stored), next(iter(choices)))
        heading = voice.say(f"setting.{setting}", choice=choice_name(voice, current))
        options = [Button(choice_name(voice, c), tap(Verb.SET, setting, c)) for c in choices]
        told.append(heading)
        menus.append(Menu(setting, heading, options))
    return Card(lines(voice.say("settings.title"), *told, voice.say("settings.note")), menus)
