import re

import pytest

from bot.presenter.cards import ALT_LIMIT, room_beside
from bot.presenter.tournaments.names import Names
from bot.presenter.tournaments.places.standings import every_page, public_page, standings_card
from bot.presenter.wording import Wording
from bot.tournaments.competition import Format
from render.charts.bracket import MOST_COLUMNS, MOST_ROWS, Bracket, rows_of
from tests.bot.presenter.tournaments.sheets import forfeited, nobody_comes, sheet_of, withdraw

ENGLISH = Wording()


def card_of(sheet, own=None, page=None, wording=ENGLISH):
    return standings_card(wording, sheet, own, page, lambda number: number, "club")


def lines_in(boxes):
    return [line for box in boxes for line in (*lines_in(box.fed_by), *box.lines)]


def marked(picture):
    if isinstance(picture, Bracket):
        return {line.names[0] for line in lines_in(picture.last) if line.marked}
    return {picture.rows[picture.marked].names[0]}


def test_a_bracket_in_words():
    card = card_of(sheet_of(Format.KNOCKOUT, 5), own=4)
    assert card.panel.text.splitlines() == [
        "-# Quarter-final",
        "**P4** beat P5 5–2 ← you",
        "-# Semi-final",
        "**P1** beat P4 5–2 ← you",
        "**P2** beat P3 5–2",
        "-# Final",
        "**P1** beat P2 5–2",
    ]
    assert "P1 beat P2 5–2" in card.alt and not card.rows and not card.ping


def test_a_bracket_that_has_just_been_drawn():
    text = card_of(sheet_of(Format.KNOCKOUT, 5, lambda _: None)).panel.text
    assert "P4 v P5" in text and "P1 awaits an opponent" in text


@pytest.mark.parametrize("size", [4, 5, 9, 17, 33, 100, 256])
def test_every_match_of_a_bracket_is_on_a_page_that_a_phone_can_show(size):
    sheet = sheet_of(Format.CONSOLATION, size)
    cards = every_page(ENGLISH, sheet)
    told = {pair for card in cards for pair in re.findall(r"P(\d+)\*\* beat P(\d+)", card.all_text)}
    matches = [each for each in sheet.competition.pairings if each.second]
    assert told == {tuple(map(str, sorted((each.first, each.second)))) for each in matches}
    for card in cards:
        assert len(card.picture.heads) <= MOST_COLUMNS
        assert sum(map(rows_of, card.picture.last)) <= MOST_ROWS


@pytest.mark.parametrize("format", Format)
def test_it_opens_on_the_readers_page_and_marks_them(format):
    sheet = sheet_of(format, 40)
    for own in (1, 17, 40):
        card = card_of(sheet, own)
        assert marked(card.picture) == {f"P{own}"} and "← you" in card.panel.text


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("character", "*🎲")
def test_the_longest_names_fit_discords_limits(format, character):
    sheet = sheet_of(format, 64, forfeited, lambda _: character * 32, title=character * 100)
    for card in every_page(Wording("es"), sheet):
        assert room_beside(card.all_text) >= 0
        assert 0 < len(card.alt.encode("utf-16-le")) // 2 <= ALT_LIMIT


def test_a_page_out_of_range_is_the_nearest_one():
    sheet = sheet_of(Format.SWISS, 30)
    (first,), (last,) = (card_of(sheet, page=page).rows for page in (0, 99))
    assert [(each.tap, each.enabled) for each in first] == [(0, False), (2, True)]
    assert [(each.tap, each.enabled) for each in last] == [(2, True), (4, False)]


def test_a_league_has_a_page_for_each_division_with_its_points_first():
    cards = every_page(ENGLISH, sheet_of(Format.LEAGUE, 12))
    assert [card.text.split(" · ")[1] for card in cards] == ["Division 1", "Division 2"]
    assert cards[1].picture.rows[0].cells[:2] == ("15", "5–0")


def test_withdrawals_and_forfeits_show_in_a_bracket():
    card = card_of(withdraw(sheet_of(Format.KNOCKOUT, 4, forfeited), 4))
    assert "**P1** beat P4 (withdrew) by forfeit" in card.panel.text
    (line,) = (line for line in lines_in(card.picture.last) if line.struck)
    assert (line.names[0], line.score) == ("P4", "ff")


def test_withdrawals_and_forfeits_show_in_a_table():
    card = card_of(withdraw(sheet_of(Format.SWISS, 4, forfeited), 4))
    (row,) = (row for row in card.picture.rows if row.struck)
    assert row.names[0] == "P4" and "withdrew, 3 forfeits" in card.panel.text


@pytest.mark.parametrize("format", Format)
def test_an_event_that_nobody_came_to_still_has_standings(format):
    assert "forfeit" in card_of(sheet_of(format, 8, nobody_comes)).panel.text


def test_names_stay_text_and_no_picture_is_needed():
    sheet = sheet_of(Format.SWISS, 4, name=lambda _: "@everyone", title="<@1> **x**")
    card = card_of(sheet, wording=Wording(can_attach=False))
    assert card.picture is None
    assert not any(live in card.all_text for live in ("@everyone", "<@1>", "**x**"))


@pytest.mark.parametrize(
    ("size", "rows", "sections"), [(6, 6, 0), (12, 12, 2), (32, 32, 5), (60, 30, 5)]
)
def test_a_leagues_public_page_has_every_division_that_fits(size, rows, sections):
    page = public_page(Names(ENGLISH, sheet_of(Format.LEAGUE, size)))
    headings = [f"Division {n + 1}" for n in range(sections)]
    assert len(page.picture.rows) == rows and page.is_all == (rows == size)
    assert [row.section for row in page.picture.rows if row.section] == headings
    assert all(f"**{each}**" in page.told for each in headings)
