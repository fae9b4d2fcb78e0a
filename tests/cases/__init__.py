"""Expected values from outside our own code.

`legal-plays.jsonl` (a sample) and `position-ids.jsonl` come from GNU Backgammon.
`pastes.jsonl` has its IDs from GNU Backgammon, and its OGIDs checked by gammonview.
`typed-plays.jsonl` is model-written, with its results checked by a separate referee.
The full sets are read from a `shared/cases` folder beside the checkout, where there is one.
"""

import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SHARED = HERE.parents[2] / "shared" / "cases"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="there is no shared/cases folder beside the checkout"
)


def load(name, folder=HERE):
    return [json.loads(line) for line in (folder / name).read_text("utf-8").splitlines()]
