import sqlite3
from contextlib import closing
from dataclasses import fields

import pytest

from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.teams.options import TeamOptions
from bot.groups.chouette.game import Game, Stake
from bot.groups.chouette.moves import Report
from data.moving import layout
from data.storage import schema


@pytest.fixture
def db(tmp_path):
    schema.prepare(tmp_path / "new.db")
    with closing(sqlite3.connect(tmp_path / "new.db")) as db:
        yield db


def test_every_table_is_a_servers_or_the_hosts(db):
    names = {row[0] for row in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    moved = {table.name for table in layout.read(db)}
    assert names - moved == {"heartbeats", "notes", "sqlite_sequence"}


@pytest.mark.parametrize(
    "change",
    [
        "CREATE TABLE badges (name TEXT)",
        "CREATE TABLE badges (match_id INTEGER REFERENCES matches)",
        "ALTER TABLE matches ADD COLUMN referee_id INTEGER",
    ],
)
def test_what_cannot_be_traced_is_not_passed_over(db, change):
    db.execute(change)
    with pytest.raises(layout.Unaccounted):
        layout.read(db)


def test_a_new_table_with_foreign_keys_needs_no_listing(db):
    db.execute("CREATE TABLE badges (id INTEGER PRIMARY KEY, owner NOT NULL REFERENCES players)")
    (badges,) = (table for table in layout.read(db) if table.name == "badges")
    assert badges.renumbered((1, 1), {"badges": {1: 5}, "players": {1: 9}}) == [5, 9]


def test_the_fields_stored_as_json_have_all_been_looked_at_for_player_ids():
    """A new field that holds one needs its path in `layout`."""
    kinds = (Sitting, Game, Stake, Report, TeamOptions)
    assert [" ".join(field.name for field in fields(kind)) for kind in kinds] == [
        "order own_cubes number game clock reports suggestions for_next_game for_ending"
        " called_at_step is_calling",
        "box stakes step has_decided crew_may_look",
        "player follows value owner will_double doubled_by resignation declined points",
        "what players",
        "level length pace variant",
    ]


def test_only_players_are_renumbered_in_a_sitting():
    sitting = '{"number":1,"game":null,"for_next_game":[1],"for_ending":[2,3]}'
    changed = layout.INSIDE_TEXT["group_tables.state"](sitting, {"players": {1: 7, 2: 8}})
    assert changed == '{"number":1,"game":null,"for_next_game":[7],"for_ending":[8,3]}'
    reports = '{"reports":[{"what":"left","players":[1]}]}'
    changed = layout.INSIDE_TEXT["group_tables.state"](reports, {"players": {1: 7}})
    assert changed == reports.replace("1", "7")
