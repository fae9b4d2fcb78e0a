"""Jobs and unsent messages follow their subjects to new numbers."""

from data.storage import schema
from tests.data.live_copies import live_copy
from tests.data.moving.clubs import club, move, sql
from tests.released import V11
from tests.released.restoring import saved_with

SERVER = saved_with(V11)["server"]

# Each subject is named by something that a move leaves alone.
SUBJECTS = {
    "match_id": "SELECT id, secret FROM matches",
    "group_id": "SELECT id, secret FROM group_tables",
    "tournament_id": "SELECT id, name FROM tournaments",
    "fixture_id": "SELECT id, thread_id FROM fixtures",
    "outbox_id": "SELECT id, nonce FROM outbox",
}


def subjects(path):
    """Returns the number of each row's subject, by table, kind, column and the subject's name."""
    found = {}
    for column, query in SUBJECTS.items():
        names = dict(sql(path, query))
        for table in ("jobs",) if column == "outbox_id" else ("jobs", "outbox"):
            rows = f"SELECT kind, subject FROM {table} WHERE server_id = ? AND {column}"
            for kind, number in sql(path, rows, SERVER):
                found[table, kind, column, names[number]] = number
    return found


def test_jobs_and_messages_keep_their_subjects_when_renumbered(tmp_path):
    source = live_copy(V11 / "club.sqlite", tmp_path / "a.db")
    schema.prepare(source)
    target, before = club(tmp_path / "b.db"), subjects(source)
    assert {column for _, _, column, _ in before} == set(SUBJECTS)

    assert move(source, target, frozenset([SERVER]), may_renumber=True).renumbered == [SERVER]
    after = subjects(target)
    assert [key for key in before if after.get(key) in (None, before[key])] == []
    assert sql(target, "PRAGMA foreign_key_check") == []
    assert sql(source, "SELECT kind FROM jobs UNION ALL SELECT kind FROM outbox") == []
