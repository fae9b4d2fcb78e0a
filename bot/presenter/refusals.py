"""What a player is told when a request did not go through."""

from bot.app.matches.table import BoardRef
from bot.app.study.coaching import SecondThoughts
from bot.presenter.cards import Card, in_rows
from bot.presenter.learning.coaching import warning_card
from bot.presenter.matches.controls import move_pad
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal
from bot.rules.typed.parsing import AmbiguousPlay


def refusal_card(wording: Wording, refusal: Refusal) -> Card:
    if isinstance(refusal, SecondThoughts):
        return warning_card(wording, refusal.ref, refusal.mistake)
    text = wording.refusal(refusal)
    ref = refusal.facts.get("ref")
    if isinstance(refusal, AmbiguousPlay) and isinstance(ref, BoardRef):
        return Card(text, in_rows([move_pad(ref).play_button(play) for play in refusal.plays]))
    return Card(text)
