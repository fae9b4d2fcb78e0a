from bot.presenter.tournaments.spreadsheets import matches_csv, standings_csv
from bot.tournaments.competition import Format
from tests.bot.presenter.tournaments.sheets import sheet_of


def test_a_knockouts_standings_have_display_names_that_stay_text():
    sheet = sheet_of(Format.KNOCKOUT, 4, name={1: "=1+1", 2: "Uxía_*", 3: "", 4: "D"}.get)
    header, first, second, forgotten, _ = standings_csv(sheet).decode("utf-8-sig").splitlines()
    assert (header, first, second) == ("place,player,wins,losses", "1,'=1+1,2,0", "2,Uxía_*,1,1")
    assert forgotten.split(",")[1]


def test_a_league_adds_its_division_after_the_tie_breaks():
    header, *_, last = standings_csv(sheet_of(Format.LEAGUE, 12)).decode("utf-8-sig").splitlines()
    assert header.startswith("place,player,wins,losses,points,") and header.endswith(",division")
    assert last == "6,P12,0,5,5,0,-15,2"


def test_matches_include_byes_and_those_still_open():
    rows = (
        matches_csv(sheet_of(Format.KNOCKOUT, 5, lambda _: None)).decode("utf-8-sig").splitlines()
    )
    assert rows[:3] == [
        "stage,round,first,second,winner,kind",
        "main,1,P1,,P1,bye",
        "main,1,P4,P5,,",
    ]
