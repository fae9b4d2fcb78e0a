"""`servers list`, `servers move` and `servers copy`."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer

from bot.app.core.places import Shards, is_chat
from bot.app.hosting import database_file, server_moves
from bot.app.hosting.server_moves import Plan
from bot.cli.failures import HostError
from bot.cli.settings import shard_ids
from bot.presenter.wording import Wording
from data.errors import StorageError


def show(database: Path, count: int | None, as_json: bool, wording: Wording) -> None:
    with _naming_the_option(target=None):
        _require(database)
        found = server_moves.servers_in(database)
    rows = [
        # A JSON reader may round a number as long as a Discord ID.
        each._asdict() | {"id": str(each.id), "shard": server_moves.shard_of(each.id, count or 1)}
        for each in found
    ]
    if as_json:
        print(json.dumps({"shard_count": count or 1, "servers": rows}))
        return
    for server, row in zip(found, rows, strict=True):
        place = wording.say("moving.terminal")
        if is_chat(server.id):
            place = wording.say("moving.chat", count=count or 1)
        elif row["shard"] is not None:
            place = wording.say("moving.shard", shard=row["shard"], count=count or 1)
        counts = {name: row[name] for name in ("players", "matches", "playing")}
        key = "moving.line_removed" if row["removed"] else "moving.line"
        print(wording.say(key, server=row["id"], place=place, **counts))
    print(wording.say("moving.listed", n=len(rows), path=database))


def chosen(
    servers: Sequence[str], shards: str | None, count: int | None, every: bool
) -> Shards | frozenset[int]:
    if [bool(servers), shards is not None, every].count(True) != 1:
        raise typer.BadParameter("give one of --server, --shards and --all")
    if (shards is None) != (count is None):
        raise typer.BadParameter("--shards and --of go together, as in --shards 2-3 --of 4")
    if every:
        return Shards(1, (0,))
    if count is None:
        ids = re.findall(r"[^,\s]+", ",".join(servers))
        if not ids or not all(re.fullmatch(r"-?[0-9]{1,19}", each) for each in ids):
            raise typer.BadParameter("give IDs as `servers list` does", param_hint="--server")
        return frozenset(map(int, ids))
    try:
        numbers = shard_ids(shards or "", count)
    except HostError:
        numbers = None
    if not numbers:
        message = f"give numbers or ranges from 0 to {count - 1}"
        raise typer.BadParameter(message, param_hint="--shards")
    return Shards(count, tuple(numbers))


def carry_out(plan: Plan, wording: Wording) -> None:
    with _naming_the_option(plan.target):
        _check_files(plan)
        try:
            done = server_moves.carry_out(plan)
        except KeyboardInterrupt:
            raise HostError("moving.interrupted") from None
    if not done.server_ids:
        print(wording.say("moving.nothing", path=plan.source))
        return
    key = "moving.copied" if plan.keep_source else "moving.moved"
    print(wording.say(key, n=len(done.server_ids), source=plan.source, target=plan.target))
    if done.renumbered:
        print(wording.say("moving.renumbered", servers=", ".join(map(str, done.renumbered))))


@contextmanager
def _naming_the_option(target: Path | None) -> Iterator[None]:
    """Makes a storage failure name the option, --to or --from, that gave the file."""
    try:
        yield
    except StorageError as error:
        error.facts["setting"] = "--to" if error.path == target else "--from"
        raise


def _check_files(plan: Plan) -> None:
    _require(plan.source)
    if not database_file.is_another_file(plan.source, plan.target):
        raise HostError("moving.bad_target", path=plan.target)
    if database_file.is_automatic_backup(plan.target):
        raise HostError("moving.into_backup", path=plan.target)
    if not plan.keep_source and database_file.is_automatic_backup(plan.source):
        raise HostError("moving.out_of_backup", path=plan.source)


def _require(database: Path) -> None:
    if not database_file.has_contents(database):
        raise HostError("moving.no_database", path=database)
