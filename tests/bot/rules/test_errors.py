import pickle

import pytest

from bot.records.errors import BadRecord, RecordCause
from bot.rules.errors import BadPosition, Refusal, RuleCause
from bot.rules.typed.parsing import AmbiguousPlay


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(RuleCause.TOO_LONG, limit=3),
        BadPosition(RuleCause.ID_UNREADABLE),
        AmbiguousPlay([]),
        BadRecord(next(iter(RecordCause)), 7, text="?"),
    ],
)
def test_a_refusal_comes_whole_from_a_worker_process(refusal):
    sent = pickle.loads(pickle.dumps(refusal))
    assert (type(sent), sent.args, vars(sent)) == (type(refusal), refusal.args, vars(refusal))
