import pytest

from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.records.rating_sheets import MAX_PEOPLE, read_sheet
from bot.rules.errors import Refusal

ID = 123456789012345678
CLEAN = "username,rating,experience\nana,1623.5,1200\nben.b,987,\n"


def read(text, encoding="utf-8"):
    return [row[1:] for row in read_sheet(text.encode(encoding))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        "sep=;\r\nUsername;Rating;Experience\r\n@Ana;1.623,5;1.200\r\nBEN.B;987;0\r\n",
        '"Peña" de Uxía, 2026\n\nNome\tElo\tUsuario\tExp.\n\nÁ\t1\xa0623,50\tana\t1\xa0200\n\t\t\n'
        "B\t987\tben.b",
        'id, user name, rating, experience,\n1, ana , "1,623.5", "1,200",\n2,\'@ben.b,987.000,0.0,',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text, encoding) == [(None, "ana", 1623.5, 1200), (None, "ben.b", 987, 0)]


@pytest.mark.parametrize("cell", [ID, f"{ID}.0", f"'{ID}", f"<@{ID}>", f'="{ID}"'])
@pytest.mark.parametrize("column", ["id", "username"])
def test_an_id_is_read_exactly(column, cell):
    assert read(f"{column},rating\n{cell},500") == [(ID, None, 500, 0)]


def test_the_username_stands_in_for_an_id_that_may_have_been_rounded():
    head = "id,username,rating\n"
    assert read(f"{head}1.23457E+17,ana,3000") == [(None, "ana", 3000, 0)]
    assert read(f"{head}{ID - 678},ana,900\n{ID},ben,900") == [
        (ID - 678, "ana", 900, 0),
        (ID, None, 900, 0),
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "no row of headings"),
        ("name,rating\nAna,1500", "no row of headings"),
        ("PK\x03\x04", "workbook"),
        ("username,rating,elo\nana,1500,1600", "Two columns could be `rating`"),
        ("username,rating\n,\n", "nobody below"),
        (CLEAN + "cat,499.9", "Row 4: the rating must be a number from 500 to 3000"),
        ("sep=,\n" + CLEAN + "\ncat,3001", "Row 5: the rating"),
        (CLEAN + "cat,nan", "Row 4: the rating"),
        (CLEAN + "cat", "Row 4 has no rating"),
        (CLEAN + "cat,1500,-1", "Row 4: the experience"),
        (CLEAN + "cat,1500,2.5", "Row 4: the experience"),
        (CLEAN + "cat,1500,5,20", "Row 4 has more cells"),
        (CLEAN + '"cat,1500\ndev,1500', "Row 4 has a quotation mark"),
        (CLEAN + ",1500", "Row 4 names nobody"),
        (CLEAN + "@ANA,1500", "Rows 2 and 4 are the same person"),
        (CLEAN + "Uxía @everyone,1500", "Row 4: “Uxía @\u200beveryone” is not a Discord username"),
        ("id,rating\n12,1500", "Row 2: “12” is not a Discord ID"),
        (f"id,rating\n{2**63},1500", "is not a Discord ID"),
        ("id;rating\n1,23457E+17;1500", "Row 2: the spreadsheet has rounded"),
        (f"id,rating\n{ID - 678},1500\n{ID + 322},1500", "Row 2: the spreadsheet has rounded"),
        pytest.param(CLEAN + "a,900\n" * MAX_PEOPLE, "over 10000 people", id="long"),
        pytest.param(CLEAN + " " * 2**21, "over 2 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, told):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert told in Wording().refusal(refused.value)
    assert len({Wording(each).refusal(refused.value) for each in LANGUAGES}) == len(LANGUAGES)
