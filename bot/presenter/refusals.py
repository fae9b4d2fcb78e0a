"""What a player is told when a request did not go through."""

from bot.presenter.cards import Card
from bot.presenter.voice import Voice
from bot.rules.errors import Refusal


def refusal_card(voice: Voice, refusal: Refusal) -> Card:
    return Card(voice.say(f"refusal.{refusal.cause}", **refusal.facts))
