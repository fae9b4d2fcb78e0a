import json

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.cli.failures import explain
from bot.presenter.wording import Wording
from tests.bot.app.people import SERVER
from tests.bot.cli.process import run
from tests.data.moving.clubs import club, clubs_in, sql


def servers(line):
    done = CliRunner().invoke(app, ["servers", *line.split()])
    if done.exit_code == 1:
        return 1, explain(done.exception, Wording(on_discord=False))
    return done.exit_code, done.output


def test_listing_copying_and_moving(tmp_path):
    club(tmp_path / "games.db")
    club(tmp_path / "other.db", 2)
    [(people,)] = sql(tmp_path / "games.db", "SELECT count(user_id) FROM players")
    assert f"{SERVER}  shard 1 of 4  players: {people} " in servers("list --of 4")[1]
    assert "Copied 1 server" in servers(f"copy --to club.db --server {SERVER} --other-bot")[1]
    assert "--renumber" in servers("move --from other.db --to games.db --all")[1]
    assert str(2 * SERVER) in servers("move --from other.db --to games.db --all --renumber")[1]
    listed = json.loads(servers("list --json --of 2")[1])["servers"]
    assert [(row["id"], row["shard"]) for row in listed] == [(str(SERVER), 1), (str(2 * SERVER), 0)]
    for said in ("Moved 1 server", "nothing to do"):
        done = run("servers", "move", "--to", "new/even.db", "--shards", "0", "--of", "2")
        assert done.returncode == 0 and said in done.stdout
    assert (clubs_in(tmp_path / "games.db"), clubs_in(tmp_path / "new/even.db")) == ([1], [2])


def test_a_chat_is_listed_on_shard_0_and_moved_by_its_id(tmp_path):
    club(tmp_path / "games.db")
    sql(tmp_path / "games.db", "INSERT INTO servers (id) VALUES (?)", -SERVER)
    assert f"-{SERVER}  a chat, shard 0 of 4" in servers("list --of 4")[1]
    assert "Moved 1 server" in servers(f"move --to chat.db --server -{SERVER}")[1]
    [listed] = json.loads(servers("list --from chat.db --json --of 4")[1])["servers"]
    assert (listed["id"], listed["shard"]) == (f"-{SERVER}", 0)


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("move --to b.db", 2, "one of"),
        ("move --to b.db --all --server 5", 2, "one of"),
        ("move --to b.db --shards 1", 2, "go together"),
        ("move --to b.db --shards 4 --of 4", 2, "from 0 to 3"),
        ("move --to b.db --server Club", 2, "IDs"),
        ("move --to b.db --server 1234567", 1, "no server 1234567"),
        ("move --to games.db --all", 1, "another file"),
        ("move --to games.db-wal --all", 1, "another file"),
        ("move --to . --all", 1, "folder"),
        ("move --to notes.txt --all", 1, "notes.txt"),
        ("copy --from missing.db --to b.db --all", 1, "no database"),
    ],
)
def test_mistakes_change_nothing(tmp_path, line, status, said):
    club(tmp_path / "games.db")
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    code, output = servers(line)
    assert code == status and said in output
    assert clubs_in(tmp_path / "games.db") == [1] and not (tmp_path / "b.db").exists()
    assert (tmp_path / "notes.txt").read_text() == "Not a database. " * 20
