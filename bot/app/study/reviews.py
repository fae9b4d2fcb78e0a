"""Reviews: each is worked out once, stored, and shared by all who ask."""

import asyncio
import hashlib
import json
from dataclasses import dataclass, replace
from functools import partial

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.table import Table
from bot.app.ranking import fair_play
from bot.app.study import digests, guard, review_rows, uploads
from bot.app.study.error_lists import SELECTIONS, ErrorPage, Selection, Whose
from bot.engine.grading import Decision
from bot.engine.review_queue import LAST, Progress
from bot.engine.reviews import Batches, Review
from bot.records.record import Remark
from bot.rules.errors import Refusal
from bot.rules.match import Seat
from data.club import results
from data.play import groups, log, reports
from data.study import reviews
from data.study import uploads as stored_uploads
from data.study.reviews import ReviewRow

KEEP_UPLOADS = 7 * 86400


@dataclass(frozen=True, slots=True)
class Reviewed:
    id: int
    match_id: int | None
    """This is None for an upload."""
    players: tuple[Party, ...]
    review: Review
    """This lacks its errors and inaccuracies, unless it came from `load`."""
    counts: dict[Selection, int]
    """How many errors each selection has."""
    remarks: list[Remark]
    is_match: bool
    """Whether it was played to a number of points, and not for money."""

    @property
    def may_misread_file(self) -> bool:
        """Whether it is of a file that could have beavers or Nackgammon, and predates them."""
        could_differ = self.match_id is None and (not self.is_match or bool(self.remarks))
        return could_differ and not self.review.is_latest_revision

    @property
    def is_old(self) -> bool:
        """Whether reviewing it again would improve it."""
        review = self.review
        return review.outdated or review.lacks_luck(self.is_match) or self.may_misread_file


@dataclass(frozen=True, slots=True)
class Reviewable:
    """A match to review: one of ours, or a file."""

    key: str
    turns: Batches
    winner: Seat | None
    table: Table | None = None
    names: tuple[str, str] | None = None
    uploader_id: int | None = None
    remarks: tuple[Remark, ...] = ()
    redo: bool = False
    """Whether a stored review by an older method is to be replaced."""
    is_match: bool = False

    def is_answered_by(self, review: Review) -> bool:
        is_old = review.outdated or review.lacks_luck(self.is_match)
        # A file is read afresh each time, and its review must be of the moves that are kept.
        return not (self.redo and (is_old or not (self.table or review.is_latest_revision)))


async def last_match(services: Services, caller: Caller) -> int:
    db = services.db.reader
    if player := await caller.player(db):
        own = next((each.match_id for each in await results.of_player(db, player.id, 0, 1)), None)
        if last := await groups.last_finished(db, player.id, or_else=own):
            return last
    raise Refusal(Cause.NOTHING_TO_REVIEW)


async def of_match(
    services: Services, caller: Caller, match_id: int | None, redo: bool = False
) -> Reviewable:
    """Returns the match to review: the one numbered `match_id`, or else the caller's last."""
    db = services.db.reader
    if match_id is None:
        match_id = await last_match(services, caller)
    table = await loading.load(db, match_id, caller)
    if not table.match.over:
        raise Refusal(Cause.STILL_PLAYING)
    table.require_moves()
    await _check_fair(services, caller, table)
    return await of_table(services, table, redo)


async def _check_fair(services: Services, caller: Caller, table: Table) -> None:
    if why := await guard.objection_to_review(services, caller, table):
        raise Refusal(why)


async def of_table(
    services: Services, table: Table, redo: bool = False, unasked: bool = False
) -> Reviewable:
    start = table.terms.start
    # A session's graph has each game's chances, so it does not end on who led the session.
    winner = None if start.session else table.match.winner
    reviewable = Reviewable(
        _key(table), Batches.of([]), winner, table, redo=redo, is_match=start.length > 0
    )
    review = await figures_of(services, table)
    if review and reviewable.is_answered_by(review):
        # A match's review is kept as long as the match, so its turns will not be needed.
        return reviewable
    entries = await log.read(services.db.reader, table.id, 0, table.seq)
    rank = LAST if unasked else len(entries)
    turns = await services.reviews.read(rank, digests.of_log, start, entries)
    return replace(reviewable, turns=turns, remarks=await remarks_on(services, table))


async def remarks_on(services: Services, table: Table) -> tuple[Remark, ...]:
    """Returns the remarks on the record that a reported match came with."""
    return tuple(codec.read(await reports.remarks(services.db.reader, table.id), list[Remark]))


async def figures_of(services: Services, table: Table) -> Review | None:
    """Returns a match's stored review without its decisions, so it advises on no position."""
    row = await reviews.with_key(services.db.reader, _key(table))
    return codec.read(row.body, Review) if row else None


def _key(table: Table) -> str:
    return f"match {table.id}"


async def of_file(services: Services, caller: Caller, content: bytes) -> Reviewable:
    before = await caller.player(services.db.reader)
    digest = await uploads.read(services, content)
    await guard.check_record(services, caller, digest.keys, digest.left_off_at)
    for match_id in await guard.helped_by_record(services, caller, digest.keys):
        await fair_play.note_help(services, caller, match_id)
    key = f"file {hashlib.sha256(content).hexdigest()} from {caller.server_id}"
    # Stored now, so that `save` can tell if they are forgotten while the review is worked out.
    async with services.db.transaction() as db:
        uploader = await caller.person.enrol(db, caller.server_id)
        if before and before.id != uploader.id:
            raise Refusal(Cause.REVIEW_GONE)
        await uploads.keep(db, key, caller, uploader, digest, services.now() + KEEP_UPLOADS)
    return Reviewable(
        key,
        digest.turns,
        digest.winner,
        names=digest.names,
        uploader_id=uploader.id,
        remarks=digest.remarks,
        redo=True,
        is_match=digest.is_match,
    )


async def stored(services: Services, reviewable: Reviewable) -> Reviewed | None:
    row = await reviews.with_key(services.db.reader, reviewable.key)
    return await _opened(services, row) if row else None


async def start(services: Services, caller: Caller, reviewable: Reviewable) -> Progress | None:
    """Starts a review, or joins it if it is under way. Returns None if a stored one will do."""
    reviewed = await stored(services, reviewable)
    if reviewed and reviewable.is_answered_by(reviewed.review):
        return None
    keep = partial(save, services, caller, reviewable)
    return services.reviews.start(
        reviewable.key, reviewable.turns, reviewable.winner, keep, caller.user_id
    )


async def summary(services: Services, caller: Caller, review_id: int) -> Reviewed:
    return await _opened(services, await _row(services, caller, review_id))


async def load(services: Services, caller: Caller, review_id: int) -> Reviewed:
    """Loads a review with all its decisions. Before showing one, ask whether it is live."""
    row = await _row(services, caller, review_id)
    decisions = await reviews.decisions_of(services.db.reader, review_id)
    review = await asyncio.to_thread(review_rows.join, row.body, decisions)
    return replace(await _opened(services, row), review=review)


async def error_page(
    services: Services, caller: Caller, reviewed: Reviewed, selection: Selection, page: int
) -> ErrorPage | None:
    """Returns a page of errors, or None for page 0 or an empty selection.

    A redo may leave fewer pages than were shown.
    """
    if (page := min(page, reviewed.counts[selection])) < 1:
        return None
    found = await reviews.error_at(services.db.reader, reviewed.id, selection.groups, page - 1)
    if found is None:
        return None
    rank, error = found[0], codec.read(found[1], Decision)
    why = await guard.objection(services, caller, error.match, pasted=reviewed.match_id is None)
    return ErrorPage(selection, page, rank, error, held_back=why)


async def opening_page(services: Services, caller: Caller, reviewed: Reviewed) -> ErrorPage | None:
    """Returns the caller's own worst error, or None if the review is to open on its summary.

    An outdated review does, since the summary says what is wrong with it.
    """
    own = [seat for seat in Seat if reviewed.players[seat].includes(caller.user_id)]
    if not own or reviewed.is_old:
        return None
    return await error_page(services, caller, reviewed, Selection(Whose(own[0])), 1)


async def save(services: Services, caller: Caller, reviewable: Reviewable, review: Review) -> None:
    if reviewable.table:
        await save_match(services, reviewable.table, review, reviewable.remarks)
        return
    body, decisions = await asyncio.to_thread(review_rows.split, review)
    async with services.db.transaction() as db:
        uploader = await caller.player(db)
        if uploader is None or uploader.id != reviewable.uploader_id:
            raise Refusal(Cause.REVIEW_GONE)
        await reviews.put(
            db,
            caller.server_id,
            decisions,
            key=reviewable.key,
            uploader_id=uploader.id,
            names=json.dumps(reviewable.names),
            expires_at=services.now() + KEEP_UPLOADS,
            body=body,
            remarks=codec.write(reviewable.remarks),
        )


async def save_match(
    services: Services, table: Table, review: Review, remarks: tuple[Remark, ...] = ()
) -> None:
    """Stores a match's review, and its players' grades."""
    body, decisions = await asyncio.to_thread(review_rows.split, review)
    async with services.db.transaction() as db:
        # This refuses a match that was erased while it was being reviewed.
        await loading.stored(db, table.id)
        await reviews.put(
            db,
            table.server.id,
            decisions,
            key=_key(table),
            match_id=table.id,
            body=body,
            remarks=codec.write(remarks),
        )
        if table.terms.position:
            # How someone plays positions of their own choosing says nothing of their standard.
            return
        for player, played in zip(table.sides, review.players, strict=True):
            await results.grade(db, table.id, player.id, played.loss, played.decisions)
            areas = [(area, part.loss, part.decisions) for area, part in played.areas.items()]
            await results.grade_areas(db, table.id, player.id, areas)


async def _row(services: Services, caller: Caller, review_id: int) -> ReviewRow:
    row = await reviews.get(services.db.reader, caller.server_id, review_id)
    if row is None:
        raise Refusal(Cause.REVIEW_GONE)
    if row.match_id:
        # This refuses someone whose sight the match has left since they opened its review.
        table = await loading.load(services.db.reader, row.match_id, caller)
        await _check_fair(services, caller, table)
    return row


async def _opened(services: Services, row: ReviewRow) -> Reviewed:
    if row.match_id is None:
        players = players_named(json.loads(row.names or "[]"))
        # The oldest uploads were not kept, and most records are of matches.
        start = await stored_uploads.start_of_review(services.db.reader, row.id)
        is_match = start is None or codec.read_match(start).length > 0
    else:
        table = await loading.load(services.db.reader, row.match_id)
        players, is_match = table.sides, table.match.length > 0
    found = await reviews.error_counts(services.db.reader, row.id)
    counts = {each: sum(found.get(group, 0) for group in each.groups) for each in SELECTIONS}
    review, remarks = codec.read(row.body, Review), codec.read(row.remarks, list[Remark])
    return Reviewed(row.id, row.match_id, players, review, counts, remarks, is_match)


def players_named(names: list[str] | tuple[str, ...]) -> tuple[Party, ...]:
    """Returns a record's players, who are nobody on Discord."""
    return tuple(Party(name=name[:32] or "?") for name in names)
