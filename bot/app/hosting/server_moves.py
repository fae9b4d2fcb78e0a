"""Listing a database's servers, and moving some to another. These raise StorageError."""

import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.app.admin import downtime
from bot.app.core.callers import TERMINAL
from bot.app.core.ledger import Ledger, last_forgotten
from bot.app.core.places import Shards
from bot.app.groups.group import group_from, outdate
from bot.app.hosting.database_file import move_flag
from bot.app.hosting.shard_claims import without_a_bot
from bot.app.matches.table import SHOW_BOARD
from bot.app.tournaments.fixtures.fixture import FIXTURE_CARD, fixtures_of
from bot.app.tournaments.reports.report import REPORT_CARD
from bot.app.tournaments.tournament import EVENT_CARD
from data.club.servers import shard_key
from data.errors import StorageError, Trouble
from data.moving.erasures import LastForgotten
from data.moving.transfer import Listed, Order, list_servers, transfer
from data.play import groups, matches, reports, tournaments
from data.storage import files, schema
from data.storage.database import Transaction

_REFUSALS = {
    Trouble.BUSY,
    Trouble.DAMAGED,
    Trouble.SERVER_IN_BOTH,
    Trouble.NUMBERS_TAKEN,
    Trouble.BAD_COPY,
}
"""These stop a move before it has changed anything, or name a file that no bot should run on."""


@dataclass(frozen=True, slots=True)
class Plan:
    source: Path
    target: Path
    chosen: Shards | frozenset[int]
    keep_source: bool = False
    may_renumber: bool = False
    for_other_bot: bool = False
    backups: Path | None = None
    """The backups' folder, if the host has chosen one."""


class Moved(NamedTuple):
    server_ids: list[int]
    renumbered: list[int]


def shard_of(server_id: int, count: int) -> int | None:
    return None if server_id == TERMINAL else shard_key(server_id) % count


def servers_in(path: Path) -> list[Listed]:
    if files.inspect(path) > len(schema.migrations()):
        raise StorageError(Trouble.NEWER, path)
    return list_servers(path)


def carry_out(plan: Plan, now: float | None = None) -> Moved:
    with ExitStack() as held:
        # No bot runs on a backup, and its folder may be read-only.
        if not (plan.keep_source and files.is_backup(plan.source)):
            held.enter_context(without_a_bot(plan.source))
        present = [each.id for each in servers_in(plan.source)]
        if not (server_ids := _chosen(plan, present)):
            _finished(plan)
            return Moved([], [])
        forgotten = _read_ledgers(plan)
        held.enter_context(without_a_bot(plan.target))
        source = held.enter_context(_up_to_date(plan))
        schema.prepare(plan.target)
        held.enter_context(_under_way(plan))
        share = _share(plan, any_stay=len(server_ids) < len(present))
        order = Order(
            server_ids, plan.keep_source, plan.may_renumber, plan.for_other_bot, share, forgotten
        )
        return Moved(
            server_ids,
            transfer(
                source, plan.target, order, downtime.give_back, _show_again, now or time.time()
            ),
        )


def _read_ledgers(plan: Plan) -> LastForgotten:
    """Reads the lists of the forgotten beside the source, and in either database's backups' folder.

    A backup does not say which list is its own, and its servers may since have been in any of them.
    """
    usual = (Ledger.of(path).folder for path in (plan.source, plan.target))
    lists = []
    for folder in filter(None, {files.real(plan.source).parent, *usual, plan.backups}):
        with files.explaining(folder):
            lists += [(each.key(), each.forgotten()) for each in Ledger.all_in(folder)]
    return lambda *person: max((last_forgotten(*each, *person) for each in lists), default="")


@contextmanager
def _under_way(plan: Plan) -> Iterator[None]:
    """Leaves a flag beside both databases if the move is cut short, so that no bot starts on one.

    A bot would begin a second history of a server that is in both, or that has yet to arrive.
    """
    new = [flag for flag in _flags(plan) if not flag.exists()]
    with files.explaining(plan.target):
        for flag in new:
            flag.touch(mode=0o600)
    try:
        yield
    except StorageError as error:
        if error.trouble in _REFUSALS:
            for flag in new:
                flag.unlink()
        raise
    _finished(plan)


def _finished(plan: Plan) -> None:
    for flag in _flags(plan):
        with files.explaining(flag):
            flag.unlink(missing_ok=True)


def _flags(plan: Plan) -> list[Path]:
    """Returns the files that flag a move as under way.

    A copy is one transaction, and needs none.
    """
    return [] if plan.keep_source else [move_flag(plan.source), move_flag(plan.target)]


def _chosen(plan: Plan, present: Collection[int]) -> list[int]:
    if isinstance(plan.chosen, Shards):
        total, ids = plan.chosen
        return [each for each in present if shard_of(each, total) in ids]
    missing = plan.chosen.difference(present)
    # Those that an earlier run has moved are no mistake.
    if missing and not plan.keep_source and plan.target.is_file() and files.inspect(plan.target):
        missing -= {each.id for each in servers_in(plan.target)}
    if missing:
        raise StorageError(Trouble.NO_SUCH_SERVER, plan.source, server=str(min(missing)))
    return sorted(plan.chosen.intersection(present))


@contextmanager
def _up_to_date(plan: Plan) -> Iterator[Path]:
    """A database that is only being copied from is never changed, even by an upgrade."""
    if not plan.keep_source:
        schema.prepare(plan.source)
    if files.inspect(plan.source) == len(schema.migrations()):
        yield plan.source
        return
    with files.explaining(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, plan.source.name)
        files.back_up(plan.source, copy, check_references=False)
        schema.prepare(copy)
        yield copy


def _share(plan: Plan, any_stay: bool) -> tuple[int, int] | None:
    """The target needs a range of new IDs if it is to run beside a database that it may rejoin."""
    if plan.keep_source:
        return None
    if isinstance(plan.chosen, Shards) and len(plan.chosen.ids) < plan.chosen.total:
        return plan.chosen.total, min(plan.chosen.ids)
    return (1, 0) if any_stay and not isinstance(plan.chosen, Shards) else None


async def _show_again(db: Transaction, server_id: int, now: float) -> None:
    """Has every open board and card brought up to date, so that its buttons work."""
    for match_id in await matches.to_keep_showing(db, server_id):
        await SHOW_BOARD.schedule(db, match_id, now)
    for match_id in await reports.unconfirmed(db, server_id):
        await REPORT_CARD.outdate(db, match_id, now)
    for row in await groups.open_on(db, server_id):
        await outdate(db, group_from(row), now)
    for event_id in await tournaments.unfinished(db, server_id):
        await EVENT_CARD.outdate(db, event_id, now)
        for fixture in await fixtures_of(db, event_id):
            if fixture.is_open and fixture.thread_id:
                await FIXTURE_CARD.outdate(db, fixture.id, now)
