"""Cards and our own markup as plain values, which the page sets as text."""

import re
from collections.abc import Iterable
from typing import Any

from bot.presenter.cards import Button, Card, Menu

Json = dict[str, Any]

# An escaped character is matched first, so that a star in a name begins nothing.
_PIECES = re.compile(r"\\.|\*\*|`[^`]*`|^(?:-#|###) |<t:(\d+):f>|[^\\*`<\n]+|.", re.M | re.S)


def spans(markup: str) -> list[Json]:
    """Returns runs of text, each with its style: "", "bold", "code" or "time".

    A time's text is in seconds since 1970, which the page writes in its reader's zone.
    """
    runs: list[Json] = []
    is_bold = False
    for piece in _PIECES.finditer(markup):
        text, style = piece[0], "bold" if is_bold else ""
        if text == "**":
            is_bold = not is_bold
            continue
        if piece[1]:
            text, style = piece[1], "time"
        elif len(text) > 1 and text[0] == "`":
            text, style = text[1:-1], "code"
        else:
            text = text[1] if len(text) == 2 and text[0] == "\\" else text.replace("\u200b", "")
            text = "" if text in ("-# ", "### ") else text
        if runs and runs[-1]["style"] == style:
            runs[-1]["text"] += text
        else:
            runs.append({"text": text, "style": style})
    return runs


def buttons_json(buttons: Iterable[Button]) -> list[Json]:
    """Disabled buttons are left out, since they only hold places on a phone's chat."""
    return [
        {
            "label": " ".join(filter(None, [button.emoji, button.label])),
            "tone": button.tone.name.lower(),
            "tap": str(button.tap),
        }
        for button in buttons
        if button.enabled
    ]


def card_json(card: Card) -> Json:
    rows = [row.options if isinstance(row, Menu) else row for row in card.rows]
    return {"text": spans(card.all_text), "buttons": buttons_json(b for row in rows for b in row)}
