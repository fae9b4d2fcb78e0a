"""On every paged card, Previous and Next keep their places."""

from datetime import date
from pathlib import Path

import pytest

import bot
from bot.app.puzzles.months import MonthTable, Solver
from bot.presenter.puzzles.months import month_card
from bot.presenter.tournaments.places.standings import standings_card
from bot.presenter.tournaments.taps import EventsPage
from bot.presenter.wording import Wording
from bot.tournaments.competition import Format
from tests.bot.discord_ui.commands.study.test_reviews import reviewed_win
from tests.bot.presenter.tournaments.sheets import sheet_of
from tests.grades import graded

PAGE_SIZES = [
    "bot.app.ranking.leaderboard.PAGE_SIZE",
    "bot.app.ranking.profiles.PAGE_SIZE",
    "bot.presenter.games.ITEMS_A_PAGE",
    "bot.presenter.matches.watching.GAMES_A_PAGE",
    "bot.presenter.tournaments.event_cards.EVENTS_A_PAGE",
]


def foot(rows):
    return [button.label for button in rows[-1]][:2]


async def test_they_begin_the_last_row_of_every_page(world, monkeypatch):
    for name in PAGE_SIZES:
        monkeypatch.setattr(name, 1)
    for _ in range(2):
        await reviewed_win(world, [graded(0, 0.1), graded(0, 0.2), graded(0, 0.3), graded(1, 0.1)])
    for other in (world.bob, world.carol):
        await world.begin(players=(world.alice, other))
        await world.command(world.admin, "tournament create", name=f"Cup of {other.id}")
    names = "leaderboard", "history", "games", "watch", "rules", "review", "replay"
    for name in (*names, "tournament list"):
        page, seen = (await world.command(world.alice, name)).message, 1
        assert page.button("Previous").disabled, name
        while foot(page.rows) == ["Previous", "Next"] and not page.button("Next").disabled:
            turned = await world.click(world.alice, page, "Next")
            page, seen = page if page.ephemeral else turned.message, seen + 1
        assert (foot(page.rows), seen > 1) == (["Previous", "Next"], True), name


@pytest.mark.parametrize("page", [1, 2, 99])
def test_so_do_those_of_standings(page):
    card = standings_card(Wording(), sheet_of(Format.SWISS, 40), None, page, EventsPage)
    assert foot(card.rows) == ["Previous", "Next"]


@pytest.mark.parametrize(("earlier", "later"), [("2026-11", None), (None, "2027-01")])
def test_a_puzzle_table_keeps_its_months_in_place_too(earlier, later):
    solver = Solver(sheet_of(Format.KNOCKOUT, 2).parties[1], 1, 3, 1)
    table = MonthTable(date(2026, 12, 1), [solver], None, 1, 2, earlier, later)
    rows = month_card(Wording(), table, "club").rows
    assert foot(rows) == ["Previous", "Next"]
    months = [(button.label, button.enabled) for button in rows[0][1:]]
    assert months == [("Earlier month", bool(earlier)), ("Later month", bool(later))]
    assert len({str(button.tap) for row in rows for button in row}) == 5


def test_no_card_makes_its_own():
    sources = Path(bot.__file__).parent.rglob("*.py")
    makers = [path.name for path in sources if "button.previous" in path.read_text("utf-8")]
    assert makers == ["navigation.py"]
