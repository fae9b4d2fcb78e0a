from bot.presenter.cards import room_beside
from bot.presenter.tournaments.places.podium import podium_card
from bot.presenter.wording import Wording
from bot.tournaments.competition import Format, Kind, Result
from tests.bot.presenter.tournaments.sheets import nobody_comes, sheet_of


def card_of(*arguments, **options):
    return podium_card(Wording(), sheet_of(*arguments, **options), "club")


def test_a_knockout_shares_third_place():
    card = card_of(Format.KNOCKOUT, 8)
    assert card.panel.text.splitlines() == [
        "🏆 Champion: **P1**",
        "🥈 Runner-up: **P2**",
        "🥉 Joint third: **P3** and **P4**",
    ]
    assert [len(step) for step in card.picture.steps] == [1, 1, 2]
    assert "Champion: P1" in card.alt and not card.ping and not card.rows


def test_the_consolation_winner_is_named():
    card = card_of(Format.CONSOLATION, 8)
    assert "Consolation winner: **P3**" in card.panel.text
    assert card.picture.caption == ("Consolation", ("P3", "user3"))


def test_a_tie_for_the_title_is_stated():
    def in_a_circle(pairing):
        low, high = sorted((pairing.first, pairing.second))
        return Result(Kind.PLAYED, low if high - low < 3 else high)

    card = card_of(Format.LEAGUE, 5, in_a_circle)
    assert card.panel.text == "🏆 Joint champions: **P1**, **P2**, **P3** and 2 more"
    assert card.picture.steps[1:] == ((), ())


def test_every_division_of_the_largest_league_has_its_winner():
    card = card_of(Format.LEAGUE, 256)
    assert "Division 2: **P7**" in card.panel.text and "Division 43: " in card.panel.text
    assert room_beside(card_of(Format.LEAGUE, 256, name=lambda _: "*" * 32).all_text) >= 0


def test_with_nobody_left_there_is_no_champion():
    card = card_of(Format.KNOCKOUT, 4, nobody_comes)
    assert "no champion" in card.panel.text and card.picture is None
