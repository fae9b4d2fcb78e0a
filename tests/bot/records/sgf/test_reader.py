from pathlib import Path

import pytest

from bot.records.errors import BadRecord, Location, RecordCause
from bot.records.reading import read_record
from bot.records.record import Remark, RemarkKind
from bot.rules.events import Rolled

CASES = Path(__file__).parents[3] / "cases" / "sgf"
MATCH = (CASES / "match.sgf").read_text()
SET_UP = ";AE[a:y]AW[f][f][f][f][f][h][h][h][m][m][m][m][m][x][x]"
SET_UP += "AB[a][a][l][l][l][l][l][q][q][q][s][s][s][s][s]"


@pytest.mark.parametrize(
    ("name", "length", "games", "score"),
    [("match", 5, 4, (8, 3)), ("money-session", 0, 3, (4, 2)), ("analysed", 3, 2, (1, 0))],
)
def test_files_saved_by_gnu_backgammon(name, length, games, score):
    record = read_record((CASES / f"{name}.sgf").read_bytes())
    assert (record.end.length, record.games, record.end.score) == (length, games, score)
    assert record.names == ("Ann", "Bo")


@pytest.mark.parametrize(
    "content",
    [
        MATCH.replace("\n", "\r\n").encode("utf-8-sig"),
        MATCH.encode("utf-16"),
        MATCH.replace("\n", "").encode(),
        MATCH.replace("]", "] \n\t").encode(),
        f"Final (club night)\n\n{MATCH}\nSent from my phone\n".encode(),
        MATCH.replace(";W[drop])", "(;W[drop])(;W[take](;B[11])(;B[22])))").encode(),
        MATCH.replace(";B[take]", r";B[take]C[a \] ;W[drop\]) (;GM[1\] \\]").encode(),
        MATCH.replace(";W[62mkke]", f"{SET_UP};PL[W]DI[62];W[62mkke]").encode(),
        MATCH.replace("+1R]", "+1Resign]").encode(),
        MATCH.replace(";B[take]", f";B[take]C[{'x' * 2_000_000}]").encode(),
    ],
    ids=range(10),
)
def test_variations_are_read_as_the_clean_file(content):
    assert read_record(content) == read_record(MATCH.encode())


@pytest.mark.parametrize("padding", ["", " "])
def test_a_long_file_with_a_byte_order_mark_and_accents_is_recognised(padding):
    text = MATCH.replace("PW[Ann]", f"PW[Añá]{padding}GC[{'ñ' * 4000}]")
    assert read_record(text.encode("utf-8-sig")).names == ("Añá", "Bo")


def test_a_roll_before_a_resignation_is_kept():
    record = read_record(MATCH.replace(";W[31hghe])", ";W[31hghe];PL[B]DI[33])").encode())
    assert isinstance(record.events[-2], Rolled)
    assert record.end.score == (8, 3)


@pytest.mark.parametrize(
    ("old", "new", "flaw", "place"),
    [
        ("GM[6]", "GM[1]", RecordCause.OTHER_GAME, Location()),
        ("RU[Crawford]", "RU[Crawford:Hypergammon3]", RecordCause.VARIATION, Location(1)),
        (";B[take]", ";B[take];CV[8]", RecordCause.SET_POSITION, Location(1, 3)),
        (";W[62mkke]", ";AE[a:y]AW[a]AB[a]", RecordCause.SET_POSITION, Location(1)),
        (";W[66xrxrmgmg]", ";W[76xr]", RecordCause.DAMAGED_ENTRY, Location(2, 2)),
        (";W[66xrxrmgmg]", "", RecordCause.OUT_OF_TURN, Location(2, 2)),
        ("RE[W+4]", "RE[W+2]", RecordCause.WRONG_RESULT, Location(2)),
        ("[bs:3]", "[bs:2]", RecordCause.WRONG_SCORE, Location(4)),
    ],
)
def test_flaws(old, new, flaw, place):
    with pytest.raises(BadRecord) as raised:
        read_record(MATCH.replace(old, new).encode())
    assert (raised.value.cause, raised.value.line) == (flaw, place)


def test_a_file_cut_anywhere_in_a_game_is_damaged():
    second = MATCH.index("\n(") + 1
    for kept in range(second + 1, second + 60):
        with pytest.raises(BadRecord) as raised:
            read_record(MATCH[:kept].encode())
        assert raised.value.cause is RecordCause.DAMAGED_FILE


def test_a_board_set_up_after_a_roll_costs_only_the_rest_of_that_game():
    content = MATCH.replace(";B[31yalo]", ";PL[B]DI[31];AE[a:y]AW[a]AB[x];PL[W]").encode()
    record = read_record(content, lenient=True)
    assert record.remarks == (Remark(RemarkKind.GAME_CUT_SHORT, game=1, line=0, move=2),)
    assert record.end.score == (8, 3)
