"""The way from Discord to the live board."""

from bot.app.matches.table import Table
from bot.presenter.cards import Card, LinkButton, lines, small
from bot.presenter.matches.watching import title
from bot.presenter.wording import Wording


def open_button(wording: Wording, url: str) -> LinkButton:
    return LinkButton(wording.say("button.open_board"), url)


def open_card(wording: Wording, table: Table | None, url: str) -> Card:
    """With no table, the link leads to the list of games."""
    told = wording.say("open.no_game")
    if table:
        told = lines(title(wording, table), wording.say("open.table"))
    return Card(lines(told, small(wording.say("open.private"))), own_link=open_button(wording, url))
