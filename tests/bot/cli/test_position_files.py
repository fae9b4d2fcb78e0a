import json

import pytest

from bot.cli import analysis, hints, records
from bot.presenter.wording import Wording
from tests import cases
from tests.marks import needs_engine

FOLDER = cases.HERE / "positions"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
WORDING = Wording(on_discord=False)


@pytest.mark.parametrize("name", EXPECTED)
def test_diagram_draws_a_file_and_verify_says_what_it_is(name, tmp_path, capsys):
    analysis.diagram(str(FOLDER / name), tmp_path / "board.png", WORDING)
    assert EXPECTED[name]["xgid"] in capsys.readouterr().out
    with pytest.raises(SystemExit, match="holds one position"):
        records.verify(FOLDER / name, WORDING, as_json=False)


@needs_engine
def test_hint_and_review_answer_a_file_as_they_do_its_id(capsys):
    file, match = FOLDER / "cube-position.xgp", cases.HERE / "sgf" / "match.sgf"
    given = [EXPECTED[file.name]["xgid"] + " " * 5000, str(file), str(match), "missing.xgp"]
    assert not hints.hint(given, WORDING, as_json=True, deep=False)
    analysis.review(file, WORDING, as_json=True)
    by_id, by_file, whole, missing, reviewed = map(json.loads, capsys.readouterr().out.splitlines())
    assert "cube" in by_id and by_id == by_file == reviewed
    assert "holds a match" in whole["error"] and "missing.xgp cannot be read" in missing["error"]
