from bot.app.tournaments.overview import MatchFacts
from bot.presenter.tournaments.names import Names
from bot.presenter.tournaments.places.table_pages import table_pages
from bot.presenter.tournaments.spreadsheets import matches_csv, standings_csv
from bot.presenter.wording import Wording
from bot.tournaments.competition import Format
from tests.bot.presenter.tournaments.sheets import sheet_of


def test_a_knockouts_standings_have_display_names_that_stay_text():
    sheet = sheet_of(Format.KNOCKOUT, 4, name={1: "=1+1", 2: "Uxía_*", 3: "", 4: "D"}.get)
    header, first, second, forgotten, _ = standings_csv(sheet).decode("utf-8-sig").splitlines()
    assert (header, first, second) == (
        "place,player,wins,losses,byes",
        "1,'=1+1,2,0,0",
        "2,Uxía_*,1,1,0",
    )
    assert forgotten.split(",")[1]


def test_a_league_adds_its_division_after_the_tie_breaks():
    header, *_, last = standings_csv(sheet_of(Format.LEAGUE, 12)).decode("utf-8-sig").splitlines()
    assert header.startswith("place,player,wins,losses,points,") and header.endswith(
        ",division,byes"
    )
    assert last == "6,P12,0,5,5,0,-15,2,0"


def test_a_bye_is_no_win_but_scores_in_a_swiss_event():
    knockout = standings_csv(sheet_of(Format.KNOCKOUT, 5)).decode().splitlines()
    assert knockout[1] == "1,P1,2,0,1"
    # Each of five meets the other four, and rests once.
    sheet = sheet_of(Format.SWISS, 5)
    header, first, *_ = standings_csv(sheet).decode().splitlines()
    assert header.endswith(",byes,points")
    assert first.startswith("1,P1,4,0,") and first.endswith(",1,5")
    (page,), _ = table_pages(Wording(), sheet, None)
    drawn, told = page.picture("", "club").rows[0], page.text(Names(Wording(), sheet))
    assert (drawn.cells[:2], drawn.note) == (("5", "4–0"), "1 bye")
    assert "4–0 · 5 · " in told.splitlines()[0] and "1 bye" in told.splitlines()[0]


def test_matches_include_byes_and_those_still_open():
    sheet = sheet_of(Format.KNOCKOUT, 5, lambda _: None)
    facts = {pairing.slot: MatchFacts(5) for pairing in sheet.competition.pairings}
    assert matches_csv(sheet, facts).decode("utf-8-sig").splitlines()[:3] == [
        "stage,round,first,second,winner,kind,date,length,score,match",
        "main,1,P1,,P1,bye,,,,",
        "main,1,P4,P5,,,,5,,",
    ]
