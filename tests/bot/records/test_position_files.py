"""Files and texts that hold one position."""

import json
import random
from dataclasses import replace

import pytest

from benchmarks.gnubg import gnubg
from bot.presenter.wording import Wording
from bot.records.errors import BadRecord, PositionCause, RecordCause
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.pasted_ids import read_id
from bot.records.ids.xgid import write_xgid
from bot.records.reading import read_position, read_record
from bot.rules.errors import Refusal, RuleCause
from bot.rules.match import Cube, Phase, Seat
from bot.rules.position import BAR
from tests import cases
from tests.bot.records.mat.test_reader import SAMPLE
from tests.foreign_records import bgf_file, bgf_match, played_match, xg_file, xg_record, xg_records
from tests.marks import needs_gnubg

FOLDER = cases.HERE / "positions"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
SNOWIE, SGF = ((FOLDER / name).read_text() for name in ("position-snowie.txt", "position.sgf"))
MATCHES = [read_id(case["xgid"]) for case in cases.load("position-ids.jsonl")]


def cause_of(content):
    with pytest.raises(Refusal) as raised:
        read_position(content)
    assert Wording().refusal(raised.value)
    return raised.value.cause


def seen_by_mover(match):
    """GNU Backgammon changes the players' seats when it saves a position, and drops beavers."""
    owner = None if match.cube.owner is None else Seat(match.cube.owner is match.turn)
    score = match.score[match.turn.other], match.score[match.turn]
    dice = match.roll and match.roll.dice
    cube = Cube(match.cube.value, owner)
    return replace(
        match, turn=Seat.OPPONENT, score=score, cube=cube, roll=None, beavers=False
    ), dice


def xgp_records(match):
    sign = {None: 0, Seat.OPPONENT: 1, Seat.CHALLENGER: -1}
    bottom, top = match.checkers(Seat.OPPONENT), match.checkers(Seat.CHALLENGER)
    board = [-top[BAR], *(bottom[p] - top[BAR - p] for p in range(1, BAR)), bottom[BAR]]
    cube = sign[match.cube.owner] * (match.cube.value.bit_length() - 1)
    actor = sign[match.turn], match.phase is Phase.DOUBLED
    records = [
        xg_record(
            0,
            (92, "i", match.length or 99_999),
            (101, "?", match.jacoby),
            (102, "?", match.beavers),
        ),
        xg_record(1, (12, "2i?", *match.score[::-1], match.crawford)),
        xg_record(2, (12, "2i", *actor), (32, "i26b", cube, *board)),
    ]
    if roll := match.roll:
        play = (64, "i", actor[0]), (100, "3i", roll.first, roll.second, cube)
        records.append(xg_record(3, (9, "26b", *board), *play))
    return records


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_its_position_and_is_no_match(name):
    content = (FOLDER / name).read_bytes()
    match = read_position(content)
    assert write_xgid(match) == EXPECTED[name]["xgid"]
    assert write_gnubg_id(match) == EXPECTED[name]["gnubg"]
    with pytest.raises(BadRecord) as raised:
        read_record(content, lenient=True)
    assert raised.value.cause is RecordCause.ONE_POSITION


def test_an_xgp_keeps_either_players_turn_cube_and_score():
    for match in MATCHES:
        assert read_position(xg_file(xgp_records(match))) == match


@needs_gnubg
def test_what_gnu_backgammon_saves_is_read_as_the_position_that_it_was_given(tmp_path):
    matches = [match for match in MATCHES if match.phase is not Phase.DOUBLED]
    commands = ["set player 0 human", "set player 1 human", "new match 7"]
    for at, match in enumerate(matches):
        commands += [
            f"set gnubgid {write_gnubg_id(match)}",
            "no",
            f"set jacoby {'on' if match.jacoby else 'off'}",
            f"export position snowietxt {tmp_path}/{at}.txt",
            f"save position {tmp_path}/{at}.sgf",
            "hint",
            f"save position {tmp_path}/{at}.analysed",
        ]
    gnubg(*commands)
    for at, match in enumerate(matches):
        for ending in ("txt", "sgf", "analysed"):
            read = read_position((tmp_path / f"{at}.{ending}").read_bytes())
            assert seen_by_mover(read) == seen_by_mover(match), (at, ending)


@pytest.mark.parametrize(
    ("nodes", "phase"),
    [
        ("", Phase.ROLL),
        (";B[double]", Phase.ROLL),
        (";B[take]", Phase.DOUBLED),
        (";B[double];W[drop]", Phase.DOUBLED),
        (";B[52lqln]", Phase.MOVE),
    ],
)
def test_the_decision_saved_with_an_sgf_position_is_the_one_to_make(nodes, phase):
    match = read_position(SGF.replace(";PL[B]DI[52]", nodes).encode())
    assert (match.phase, match.turn) == (phase, Seat.OPPONENT)


@pytest.mark.parametrize(
    "text",
    [
        f"What would you play? `{SNOWIE.strip()}` Thanks",
        SNOWIE.replace(";", "; ").replace("-3; ", "-3;\r\n"),
        SNOWIE.replace("Ann", "BackgammonKing").replace("Bo", ""),
        SNOWIE.strip().rstrip(";").replace("-", "−"),
        SNOWIE + SNOWIE.replace("5;2;", "6;1;"),
    ],
)
def test_snowie_text_as_people_paste_and_save_it(text):
    assert read_id(text) == read_position(text.encode("utf-16")) == read_id(SNOWIE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SNOWIE[:-9], PositionCause.ID_BAD_SNOWIE),
        (SNOWIE.replace("2;3;2;1;", "2;3;3;1;"), PositionCause.ID_BAD_SNOWIE),
        (SNOWIE.replace("0;5;2;", "0;7;2;"), PositionCause.ID_BAD_DICE),
        (SNOWIE.replace("-5", "-9"), RuleCause.ID_TOO_MANY_CHECKERS),
        (SGF.replace("ws:3", "ws:7"), PositionCause.ID_BAD_SCORE),
        (SGF.replace("AW[c]", "AW[v]"), RuleCause.ID_SHARED_POINT),
        (SGF.replace("CV[2]", "CV[3]"), RecordCause.DAMAGED_FILE),
        (SGF[:-20], RecordCause.DAMAGED_FILE),
        ("hello", PositionCause.NO_POSITION),
        ("", PositionCause.NO_POSITION),
    ],
)
def test_a_faulty_position_is_refused_with_its_cause(text, cause):
    assert cause_of(text.encode()) is cause


def test_a_match_in_any_format_is_no_position():
    log = played_match(1, 3)[1]
    for content in (
        f"; {write_xgid(MATCHES[0])}\n{SAMPLE}".replace(" ", "\xa0").replace("\n", "\r").encode(),
        (cases.HERE / "sgf" / "match.sgf").read_bytes(),
        xg_file(xg_records(3, log)),
        bgf_file(bgf_match(3, log)),
    ):
        assert cause_of(content) is PositionCause.WHOLE_MATCH


def test_damage_is_never_a_crash():
    chance, refused = random.Random(1), 0
    for _ in range(300):
        records = xgp_records(chance.choice(MATCHES))
        chance.choice(records)[chance.randrange(8, 112)] = chance.randrange(256)
        texts = [bytearray(text.encode()) for text in (SGF, SNOWIE)]
        for text in texts:
            text[chance.randrange(len(text))] = chance.choice(b"0123456789-;[]abyzBW")
        for content in (xg_file(records), *map(bytes, texts)):
            try:
                assert write_xgid(read_position(content))
            except Refusal as refusal:
                refused += bool(Wording().refusal(refusal))
    assert 200 < refused < 900
