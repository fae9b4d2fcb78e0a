"""A tournament's bracket or table: a picture, and the same facts as text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.app.tournaments.overview import Sheet
from bot.presenter.cards import Accent, Card, Panel, alt_text, lines
from bot.presenter.navigation import page_number, page_rows
from bot.presenter.taps import Tap
from bot.presenter.tournaments.names import Names, fitted
from bot.presenter.tournaments.places.bracket_pages import BracketPage, bracket_pages, liveliest
from bot.presenter.tournaments.places.table_pages import TablePage, divisions_together, table_pages
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.markup import escape, plain
from bot.tournaments.competition import Format
from render.pictures import Picture

FORMAT = Family("standings.format_", Format)

Page = BracketPage | TablePage


def standings_card(
    wording: Wording,
    sheet: Sheet,
    own: int | None,
    page: int | None,
    to_page: Callable[[int], Tap],
    theme: str = "club",
) -> Card:
    """Returns a page, counted from 1. With no `page`, it is the one that entrant `own` is on."""
    pages, opening = _pages(wording, sheet, own)
    if not pages:
        text = wording.say("standings.undrawn")
        return Card(f"### {escape(sheet.name)}", panel=Panel(Accent.QUIET, text))
    number = opening + 1 if page is None else min(max(page, 1), len(pages))
    card = _card(wording, sheet, pages, number, theme)
    return replace(card, rows=page_rows(wording, number, len(pages), to_page))


def every_page(wording: Wording, sheet: Sheet) -> list[Card]:
    """Returns a card for each page, with no buttons."""
    pages, _ = _pages(wording, sheet, None)
    return [_card(wording, sheet, pages, at + 1, "club") for at in range(len(pages))]


class PublicPage(NamedTuple):
    picture: Picture | None
    alt: str
    told: list[str]
    """The page as lines of text."""
    is_all: bool


def public_page(names: Names) -> PublicPage | None:
    """Returns the one page that a whole channel is shown: a table's top, or a bracket's liveliest.

    A league's has all the divisions that fit. Before the draw there is none.
    """
    wording, sheet = names.wording, names.sheet
    pages, _ = _pages(wording, sheet, None)
    if not pages:
        return None
    if sheet.competition.format is Format.LEAGUE:
        pages = divisions_together([page for page in pages if isinstance(page, TablePage)])
    brackets = [page for page in pages if isinstance(page, BracketPage)]
    at = liveliest(brackets) if brackets else 0
    card = _card(wording, sheet, [pages[at]], 1, "club")
    told = [f"**{pages[at].heading}**", *pages[at].text(names).splitlines()]
    return PublicPage(card.picture, card.alt, told, len(pages) == 1)


def _pages(wording: Wording, sheet: Sheet, own: int | None) -> tuple[Sequence[Page], int]:
    if not sheet.competition.pairings:
        return [], 0
    if sheet.competition.format in (Format.KNOCKOUT, Format.CONSOLATION):
        return bracket_pages(wording, sheet, own)
    return table_pages(wording, sheet, own)


def _card(wording: Wording, sheet: Sheet, pages: Sequence[Page], number: int, theme: str) -> Card:
    page, paged = pages[number - 1], len(pages) > 1
    subtitle = f"{wording.plain(FORMAT[sheet.competition.format])} · {page.heading}"
    title = lines(f"### {escape(sheet.name)}", subtitle)
    footer = page_number(wording, number, len(pages))
    card = fitted(
        wording,
        sheet,
        lambda names: Card(title, panel=Panel(Accent.TURN, lines(page.text(names), footer))),
    )
    if not wording.can_attach:
        return card
    picture = page.picture(f"{subtitle} · {number}/{len(pages)}" if paged else subtitle, theme)
    told = plain(page.text(Names(wording, sheet))).splitlines()
    return replace(card, picture=picture, alt=alt_text([subtitle, *told]))
