"""The buttons under a board."""

from bot.app.tables import Table
from bot.presenter.cards import Button, Row, Tone, Verb, tap
from bot.presenter.voice import Voice


def board_rows(voice: Voice, table: Table) -> list[Row]:
    if table.match.resignation:
        return [
            [
                Button(voice.say("button.agree"), tap(Verb.AGREE, *table.ref), Tone.GO),
                Button(voice.say("button.play_on"), tap(Verb.PLAY_ON, *table.ref)),
            ]
        ]
    return []
