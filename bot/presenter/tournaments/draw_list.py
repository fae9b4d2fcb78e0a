"""The entrants with their numbers and seeds, from which anyone can check the lots."""

from functools import partial

from bot.app.core.paging import nearest_page
from bot.app.tournaments.overview import Overview
from bot.presenter.cards import Accent, Card, Panel, lines, small
from bot.presenter.navigation import page_number, page_rows
from bot.presenter.tournaments import taps
from bot.presenter.tournaments.names import Names, fitted
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import escape

PAGE_ROWS = 16


def draw_card(wording: Wording, overview: Overview, page: int) -> Card:
    tournament = overview.tournament
    drawn = list(enumerate((each for each in overview.entries if each.first_round == 1), 1))
    page, pages = nearest_page(page, len(drawn), PAGE_ROWS)
    rows = page_rows(wording, page, pages, partial(taps.DrawPage, tournament.id))

    def card(names: Names) -> Card:
        told = [
            wording.say("draw.row", number=number, player=names.bold(entry.id), seed=entry.seed)
            for number, entry in drawn[(page - 1) * PAGE_ROWS : page * PAGE_ROWS]
        ]
        text = lines(
            wording.say("draw.order"),
            *told,
            small(wording.say("draw.recipe")),
            small(wording.say("event.secret", secret=tournament.secret.hex())),
            page_number(wording, page, pages),
        )
        panel = Panel(Accent.QUIET, text, escape(tournament.name))
        return Card("", rows, panel=panel)

    return fitted(wording, overview.sheet, card)
