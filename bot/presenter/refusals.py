"""What a player is told when a request did not go through."""

from bot.app.tables import BoardRef
from bot.presenter.cards import Card, in_rows
from bot.presenter.controls import play_button
from bot.presenter.voice import Voice
from bot.rules.errors import Refusal
from bot.rules.typed import AmbiguousPlay


def refusal_card(voice: Voice, refusal: Refusal) -> Card:
    text = voice.refusal(refusal)
    ref = refusal.facts.get("ref")
    if isinstance(refusal, AmbiguousPlay) and isinstance(ref, BoardRef):
        return Card(text, in_rows([play_button(ref, play) for play in refusal.plays]))
    return Card(text)
