import random

import pytest

from bot.presenter.wording import Wording
from bot.records.errors import PositionCause
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.pasted_ids import SEARCHED, read_id
from bot.records.ids.xgid import write_xgid
from bot.rules import Roll
from bot.rules.errors import BadPosition, RuleCause
from bot.rules.position import START
from tests import cases
from tests.games import random_match

BOARD = "-b----E-C---eE---c-e----B-"
XGID = f"XGID={BOARD}:0:0:1:52:0:0:0:7:10"
GNUBG = "4HPwATDgc/ABMA:cInqAAAAAAAE"
OGID = "11ccccchhhjjjjj:66666888dddddoo:N0N:25:W:R:0:0:7:0"


@pytest.mark.parametrize("case", cases.load("position-ids.jsonl"), ids=lambda case: case["gnubg"])
def test_ids_convert_both_ways(case):
    assert write_gnubg_id(read_id(case["xgid"])) == case["gnubg"]
    # A GNU Backgammon ID keeps neither the order of the dice, nor beavers, nor a cube limit.
    fields = case["xgid"].split(":")
    fields[4] = "".join(sorted(fields[4], reverse=True))
    fields[7], fields[9] = str(int(fields[7]) & 1), "10"
    assert write_xgid(read_id(case["gnubg"])) == ":".join(fields)


def test_every_moment_of_a_match_reads_back():
    for match, _ in random_match(3, 7, True, doubling=0.2, resigning=0):
        if not match.over:
            for text in (write_xgid(match), write_gnubg_id(match)):
                assert write_gnubg_id(read_id(text)) == write_gnubg_id(match)


@pytest.mark.parametrize(
    "pasted",
    [
        XGID.removeprefix("XGID="),
        f"`{XGID}`",
        f"```\n{XGID}\n```",
        f"what about ||xgid={XGID[5:]}||?",
        XGID.replace("--", "—"),
        XGID.removesuffix(":10"),
        f"`{GNUBG}`",
        f"Championship recommendation {GNUBG}",
        XGID.replace(":", "%3A"),
        f"GNU Backgammon ID: {GNUBG}",
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n       Match ID   : cInqAAAAAAAE",
        "cInqAAAAAAAE:4HPwATDgc/ABMA",
        GNUBG.replace(":", " "),
        f"I have no XGID, sorry: {GNUBG}",
        f"The XGID is this one. {XGID}",
        f"BoRollsSixes77: {GNUBG}",
        f"BackgammonKing against annabel19840\n{GNUBG.replace(':', ' ')}",
        "Match ID: cInqAAAAAAAE\r\nPosition ID: 4HPwATDgc/ABMA",
        GNUBG.replace(":", "==:"),
        XGID.replace("-", "\u2011"),
        pytest.param("Some thoughts. " * 260 + XGID, id="after 3,900 characters"),
        pytest.param(GNUBG + " 13/8 24/22" * SEARCHED, id="before a very long analysis"),
        OGID,
        f"OGID:{OGID}.",
        f"**ogid=**`{OGID}`, what now?",
        f"Position ID: {OGID}",
        "https://example.org/?position=" + OGID.replace(":", "%3A") + "&side=1",
        OGID.replace(":25:", ":52:").replace("N0N", "?0N"),
    ],
)
def test_ids_as_people_paste_them(pasted):
    assert write_gnubg_id(read_id(pasted)) == GNUBG


@pytest.mark.parametrize("case", cases.load("pastes.jsonl"), ids=lambda case: case["about"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", " "])
def test_awkward_pastes(case, newline):
    assert write_gnubg_id(read_id(case["text"].replace("\n", newline))) == case["gnubg"]


def test_a_name_beside_a_position_id_is_no_match_id():
    assert read_id("annabel19840 asks: 4HPwATDgc/ABMA") == read_id("4HPwATDgc/ABMA")


def test_an_xgid_that_chat_made_an_emoji_in():
    xgid = f"XGID={BOARD}:1:-1:-1:52:0:0:0:7:10"
    assert read_id(xgid.replace(":-1:", "👎")) == read_id(xgid)


@pytest.mark.parametrize(
    ("rules", "jacoby", "beavers"),
    [("0:0", False, False), ("1:0", True, False), ("2:0", False, True), ("3:0", True, True)],
)
def test_the_optional_rules_of_a_money_game(rules, jacoby, beavers):
    match = read_id(f"XGID={BOARD}:0:0:1:00:0:0:{rules}:10")
    assert (match.jacoby, match.beavers) == (jacoby, beavers)


def test_an_ogid_with_a_double_pending_keeps_the_doubler_on_turn():
    pending = OGID.replace("N0N:25:W:R", "B1O::B:D")
    assert read_id(pending) == read_id(f"XGID={BOARD}:1:1:1:D:0:0:0:7:10")


def test_a_position_id_alone_is_a_money_game_before_the_roll():
    match = read_id("Position ID: 4HPwATDgc/ABMA")
    assert (match.position, match.roll, match.length) == (START, None, 0)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("hello", RuleCause.ID_UNREADABLE),
        (XGID.replace("E-C", "F-C"), RuleCause.ID_TOO_MANY_CHECKERS),
        (XGID.replace("-b-", "-z-"), RuleCause.ID_TOO_MANY_CHECKERS),
        (XGID.replace("=-", "=A"), PositionCause.ID_WRONG_BAR),
        (XGID.replace("-b-", "b-"), PositionCause.ID_BAD_XGID),
        (XGID[:-9], PositionCause.ID_BAD_XGID),
        (XGID.replace(BOARD, "-" * 26), PositionCause.ID_EMPTY),
        (XGID.replace(":52:", ":72:"), PositionCause.ID_BAD_DICE),
        (XGID.replace(":0:0:0:7", ":7:0:0:7"), PositionCause.ID_BAD_SCORE),
        (XGID.replace(":0:7", ":1:7"), PositionCause.ID_BAD_CRAWFORD),
        (XGID.replace(":0:0:1:52", ":1:-1:1:D"), PositionCause.ID_BAD_DOUBLE),
        (XGID.replace(":52:", ":B:"), PositionCause.ID_BEAVER),
        ("BoRollsSixes77 beat BackgammonKing", RuleCause.ID_UNREADABLE),
        ("XGID=-b----E", PositionCause.ID_BAD_XGID),
        ("/" * 14 + GNUBG[14:], RuleCause.ID_TOO_MANY_CHECKERS),
        (OGID[:35], PositionCause.ID_BAD_OGID),
        ("OGID=" + OGID[:20], PositionCause.ID_BAD_OGID),
        (OGID.replace(":25:", ":27:"), PositionCause.ID_BAD_OGID),
        (OGID.replace(":7:", ":x7:"), PositionCause.ID_BAD_OGID),
        (OGID.replace("11c", "1pc"), PositionCause.ID_BAD_OGID),
        (OGID.replace("11c", "16c"), RuleCause.ID_SHARED_POINT),
        ("1" + OGID, RuleCause.ID_TOO_MANY_CHECKERS),
        ("123:mno:N0N::W:IW:0:0:1:0:3", PositionCause.ID_VARIANT),
        (GNUBG[:-2], PositionCause.ID_BAD_MATCH_ID),
        (START._replace(mover=(14, 1, *[0] * 24)).id, RuleCause.ID_SHARED_POINT),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(pasted, cause):
    with pytest.raises(BadPosition) as refusal:
        read_id(pasted)
    assert refusal.value.cause is cause
    assert Wording().refusal(refusal.value)


def test_mangled_ids_raise_only_our_own_error():
    rng, read = random.Random(1), 0
    for _ in range(5000):
        text = list(rng.choice([XGID, GNUBG, OGID]))
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice([*"-:01279aAdDpPK/+ſ", ""])
        try:
            match = read_id("".join(text))
        except BadPosition:
            continue
        assert match.roll is None or isinstance(match.roll, Roll)
        assert read_id(write_gnubg_id(match)).position == match.position
        read += 1
    assert 100 < read < 4000
