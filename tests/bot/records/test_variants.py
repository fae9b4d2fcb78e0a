"""Sessions, Nackgammon and games from a position, in every format that can hold them."""

import json
import random
import re
from dataclasses import replace

import pytest

from benchmarks.gnubg import gnubg
from bot.cli.records import verify
from bot.presenter.wording import Wording
from bot.records.errors import BadRecord, RecordCause
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.mat.writer import write_mat
from bot.records.reading import read_record
from bot.records.sgf.writer import write_sgf
from bot.rules import Roll, actions, referee
from bot.rules.dice import seeded_dice
from bot.rules.events import Beavered, Doubled, Ending, GameBegan, GameWon, Played, SetUp, Took
from bot.rules.match import Cube, Match, Phase, Seat, Session, Variant
from bot.rules.position import BAR
from tests import cases, foreign_records
from tests.games import board, random_action, secret_for
from tests.marks import needs_gnubg

CASES = cases.HERE / "variants"
NAMES = ("Ann", "Bo")
STANDARD = Match(0, True, jacoby=True, beavers=True, session=Session.STANDARD)
PLAIN = Match(0, True, session=Session.PLAIN)
NACKGAMMON = Match(3, True, position=Variant.NACKGAMMON.start, variant=Variant.NACKGAMMON)
MIDDLE = board({25: 1, 13: 4, 8: 3, 6: 5, 5: 2}, {24: 2, 13: 3, 7: 2, 6: 4, 4: 2})
SET = Match(0, True, position=MIDDLE, from_position=True)
ROLLED = replace(SET, roll=Roll(5, 5), phase=Phase.MOVE)
POSITIONS = [
    SET,
    ROLLED,
    replace(SET, phase=Phase.DOUBLED, cube=Cube(2, Seat.CHALLENGER)),
    replace(SET, jacoby=True, score=(7, 3)),
    replace(ROLLED, turn=Seat.OPPONENT, cube=Cube(4, Seat.OPPONENT)),
    replace(SET, length=5, score=(1, 2), cube=Cube(2, Seat.OPPONENT)),
    replace(SET, length=5, score=(4, 1), crawford=True),
    replace(SET, length=5, score=(0, 4)),
    replace(ROLLED, length=3, position=Variant.NACKGAMMON.start),
    Match(0, True, from_position=True),
]
STARTS = [STANDARD] * 6 + [PLAIN] * 2 + [NACKGAMMON] * 4 + POSITIONS * 2


def play(start, seed):
    """Returns the last state and the log of a seeded random match."""
    rng, dice = random.Random(seed), seeded_dice(secret_for(seed), "")
    match, log = referee.begin(start, dice)
    while not match.over:
        if match.phase is Phase.BETWEEN:
            action = actions.NextGame() if match.game < 3 else actions.EndSession()
        elif match.may_beaver and rng.random() < 0.5:
            action = actions.Beaver()
        elif match.session and rng.random() < 0.002:
            action = actions.Forfeit(Ending.TIMED_OUT)
        else:
            action = random_action(match, rng, doubling=0.05 * (seed % 3), resigning=0.01)
        match, events = referee.apply(match, match.actor, action, dice)
        log += events
    return match, log


def written(form, start, log, seed=0):
    if form == "sgf":
        return write_sgf(start, log, NAMES, [], {})
    return write_mat(start, log, NAMES, secret_for(seed), "", {})


def story(log):
    """Returns what both formats keep of a log."""
    told = []
    for event in log:
        if isinstance(event, GameBegan | Doubled | Took | Beavered):
            told.append(event)
        elif isinstance(event, Played):
            told.append((event.seat, event.roll.dice))
        elif isinstance(event, GameWon):
            told.append((event.seat, event.points))
    return told


@pytest.fixture(scope="module")
def played():
    matches = [(seed, start, *play(start, seed)) for seed, start in enumerate(STARTS)]
    assert sum(isinstance(event, Beavered) for *_, log in matches for event in log) > 3
    return matches


@pytest.mark.parametrize("form", ["mat", "sgf"])
def test_each_reads_back_with_its_score_rules_and_start(played, form):
    for seed, start, end, log in played:
        if form == "sgf" and start.position in [v.start for v in Variant] and start.from_position:
            # With no dice secret, a variant's own start is read as an ordinary game.
            continue
        record = read_record(written(form, start, log, seed))
        assert (record.end.score, record.remarks) == (end.score, ()), seed
        assert story(record.events) == story(log), seed
        rules = record.start.variant, record.jacoby, record.start.beavers
        assert rules == (start.variant, start.jacoby, start.beavers), seed
        assert [e for e in record.events if isinstance(e, SetUp)] == [
            e for e in log if isinstance(e, SetUp)
        ]
        assert bool(record.commitment) == (form == "mat")


@needs_gnubg
@pytest.mark.parametrize(("form", "command"), [("mat", "import mat"), ("sgf", "load match")])
def test_gnu_backgammon_opens_each_with_the_same_score(played, tmp_path, form, command):
    commands = []
    if form == "mat":
        # Its `.mat` importer misreads a set board in what it takes for the Crawford game.
        played = [each for each in played if each[1].length - 1 not in each[1].score]
    for seed, start, _, log in played:
        (path := tmp_path / f"{seed}.{form}").write_bytes(written(form, start, log, seed))
        jacoby = "on" if start.jacoby else "off"
        commands += [f"set jacoby {jacoby}", f"{command} {path}", "show score"]
    printed = gnubg(*commands)
    assert not re.findall(r"(?i).*(?:warning|unrecogni|invalid|error|doesn't|critical).*", printed)
    scores = re.findall(r"The score \(after \d+ games?\) is: Ann (\d+), Bo (\d+)", printed)
    assert [tuple(map(int, score)) for score in scores] == [end.score for _, _, end, _ in played]


@needs_gnubg
@pytest.mark.parametrize("turn", Seat)
@pytest.mark.parametrize("owner", Seat)
def test_gnu_backgammon_sees_the_same_board_and_cube(tmp_path, turn, owner):
    start = replace(SET, turn=turn, cube=Cube(2, owner), roll=Roll(2, 1), phase=Phase.MOVE)
    _, log = referee.begin(start, seeded_dice(secret_for(0), ""))
    (tmp_path / "in.mat").write_bytes(written("mat", start, play(start, 0)[1]))
    gnubg(f"import mat {tmp_path / 'in.mat'}", f"save match {tmp_path / 'out.sgf'}")
    set_up = read_record((tmp_path / "out.sgf").read_bytes()).events[1]
    assert set_up == replace(log[1], roll=None)


def test_the_dice_of_a_game_from_a_position_are_checked_after_its_given_roll():
    text = written("mat", ROLLED, play(ROLLED, 0)[1]).decode()
    for changed in (
        text.replace('; [FirstAction "Given"]', ""),
        text.replace(secret_for(0).hex(), secret_for(1).hex()),
    ):
        with pytest.raises(BadRecord) as flaw:
            read_record(changed.encode())
        assert flaw.value.cause is RecordCause.ALTERED_ROLL


def test_verify_names_the_start(tmp_path, capsys):
    path = tmp_path / "match.mat"
    for start, key, told in (
        (ROLLED, "position", write_gnubg_id(ROLLED)),
        (NACKGAMMON, "variant", "nackgammon"),
    ):
        path.write_bytes(written("mat", start, play(start, 0)[1]))
        verify(path, Wording(), as_json=True)
        assert json.loads(capsys.readouterr().out)[key] == told
        verify(path, Wording(), as_json=False)
        assert told.lower() in capsys.readouterr().out.lower()


@pytest.mark.parametrize(
    "board", ["", "-b----E-C---eE---c-e----B-/99", "-" * 26 + "/0", "-Z" + "-" * 23 + "a/0"]
)
def test_a_set_board_that_cannot_be_played_is_refused(board):
    with pytest.raises(BadRecord) as flaw:
        read_record(f"0 point match\n Game 1\n A : 0   B : 0\n; Set Pos={board}\n".encode())
    assert flaw.value.cause is RecordCause.SET_POSITION


@pytest.mark.parametrize("name", ["nackgammon.mat", "nackgammon.sgf", "dailygammon-nackgammon.mat"])
def test_other_programs_nackgammon_is_read_with_no_remark(name):
    expected = json.loads((CASES / "expected.json").read_text())[name]
    record = read_record((CASES / name).read_bytes())
    assert (record.games, list(record.end.score)) == (expected["games"], expected["score"])
    assert (record.start.variant, record.remarks) == (Variant.NACKGAMMON, ())
    assert not record.end.from_position


def test_nackgammon_is_told_by_its_first_board_in_xg_and_bgf(monkeypatch):
    start = NACKGAMMON.position
    points = [start.mover[point] - start.opponent[BAR - point] for point in range(1, BAR)]
    monkeypatch.setattr(foreign_records, "BOARD", points)
    monkeypatch.setattr(foreign_records, "Match", lambda *_: NACKGAMMON)
    end, log = play(NACKGAMMON, 1)
    for content in (
        foreign_records.xg_file(foreign_records.xg_records(3, log)),
        foreign_records.bgf_file(foreign_records.bgf_match(3, log)),
    ):
        record = read_record(content)
        assert (record.start.variant, record.end.score) == (Variant.NACKGAMMON, end.score)
