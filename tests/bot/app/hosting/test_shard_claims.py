import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from bot.app.hosting.shard_claims import claiming
from data.errors import StorageError, Trouble


def may_start(database, count=None, ids=None):
    try:
        with claiming(database, count, ids):
            return True
    except StorageError as error:
        assert error.trouble is Trouble.ALREADY_SERVED
        return False


def servers(count, ids):
    return {server for server in range(24) if ids is None or server % count in ids}


def test_a_second_process_is_refused_exactly_when_a_server_would_have_both(tmp_path):
    shards = [(None, None), (4, None), (1, [0]), (2, [0]), (2, [1]), (3, [1]), (4, [2])]
    shards += [(4, [1, 3]), (6, [3, 4]), (8, [6])]
    for first in shards:
        with claiming(tmp_path / "games.db", *first):
            for second in shards:
                apart = servers(*first).isdisjoint(servers(*second))
                assert may_start(tmp_path / "games.db", *second) == apart, (first, second)
    assert len(list((tmp_path / "games.db-locks").glob("*.json"))) <= 2


def test_a_link_leads_to_the_same_database_and_another_file_does_not(tmp_path):
    database = tmp_path / "state" / "games.db"
    (tmp_path / "link.db").symlink_to(database)
    (tmp_path / "folder").symlink_to(database.parent)
    with claiming(database, None, None):
        assert not may_start(tmp_path / "link.db")
        assert not may_start(tmp_path / "folder" / "games.db")
        assert may_start(tmp_path / "state" / "other.db")
    assert may_start(tmp_path / "link.db")


def test_of_several_that_start_together_one_wins(tmp_path):
    together = threading.Barrier(4)

    def start(_):
        with ExitStack() as stack:
            stack.callback(together.wait)
            together.wait()
            try:
                with claiming(tmp_path / "games.db", None, None):
                    stack.close()
                    return True
            except StorageError:
                return False

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(start, range(4))) == 1


@pytest.mark.parametrize("name", ["x" * 300, "x" * 254, f"missing/{'x' * 300}/games.db"])
def test_a_path_that_the_system_refuses(tmp_path, name):
    with pytest.raises(StorageError) as error, claiming(tmp_path / name, None, None):
        pass
    assert error.value.trouble is Trouble.BAD_PATH
