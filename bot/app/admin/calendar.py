"""Brings back the dates that were set while the system clock was ahead.

A clock that is put back may just as well have become wrong, and then everything stored seems to lie
in the future. So each step here must leave true dates alone, or do them no lasting harm.

A live event that has not begun returns to the start that people were told, and a repeat gets the
next date of its series. Puzzles get true dates after a jump of up to a week. Drills that were
answered are due at once, and uploads expire within a week. What began, lapsed or expired stays so.
A match that ended during the jump counts in its season, but in the wrong month.
"""

from datetime import date

from bot.app.puzzles import days, posts
from bot.app.study.reviews import KEEP_UPLOADS
from bot.app.tournaments import creating, tournament
from bot.app.tournaments.announcements import News, withdraw
from bot.app.tournaments.tournament import ADVANCE_EVENT, CHECK_IN_SECONDS, EVENT_CARD
from data.club.servers import ShardSet
from data.play import deadlines, tournaments
from data.storage.database import Transaction
from data.study import puzzles, uploads

MOST_REDATED = 7 * days.DAY
"""Puzzles that lie in the future and span more than this are taken for a server's true history."""


async def bring_back(db: Transaction, shards: ShardSet, seconds: float, now: float) -> None:
    """Follows a clock that has been put back by these seconds, to `now`."""
    for event_id, promised in await deadlines.overtaken_events(db, shards):
        pushed = (await tournament.load(db, event_id)).starts_at or promised
        # If the promised time has really passed, people keep the wait that they had left.
        await _restart(db, event_id, max(promised, pushed - seconds), now)
    for event_id, previous_id, told in await deadlines.repeats_made_ahead(db, shards, now):
        previous = await tournament.load(db, previous_id)
        if starts_at := await creating.next_of_series(db, previous, max(now, told)):
            await _restart(db, event_id, starts_at, now)
    for server_id in await puzzles.servers_ahead(db, shards, now):
        await _bring_back_puzzles(db, server_id, now + seconds, now)
    await uploads.expire_by(db, shards, now + KEEP_UPLOADS)


async def _restart(db: Transaction, event_id: int, starts_at: float, now: float) -> None:
    """Gives an open event an earlier start, and closes a check-in that has opened too soon."""
    event = await tournament.load(db, event_id)
    if event.starts_at is None or starts_at >= event.starts_at:
        return
    await tournaments.update(db, event_id, starts_at=starts_at)
    if event.checking_in and starts_at - now > CHECK_IN_SECONDS:
        await tournaments.update(db, event_id, checking_in=False)
        await tournaments.clear_check_ins(db, event_id)
        await withdraw(db, event_id, News.CHECK_IN)
    await tournaments.note_change(db, event_id)
    await EVENT_CARD.outdate(db, event_id, now)
    await ADVANCE_EVENT.schedule(db, event_id, now)


async def _bring_back_puzzles(db: Transaction, server_id: int, was: float, now: float) -> None:
    """`was` is what the clock said. A puzzle that had ended stays so, since its solution is out."""
    calendar = await days.of_server(db, server_id)
    today = calendar.at(now)
    await _redate(db, server_id, today, calendar.at(was))
    await puzzles.keep_ended(db, server_id, was, now)
    post_at = calendar.end_of(today)
    if (latest := await puzzles.latest(db, server_id)) and latest.ends_at > now:
        ends_at = calendar.end_of_puzzle(date.fromisoformat(latest.day), now)
        await puzzles.update(db, latest.id, ends_at=ends_at)
        post_at = ends_at if latest.posted else post_at
    if ((await puzzles.schedule(db, server_id)).post_at or 0) > post_at:
        await posts.post_next_at(db, server_id, post_at)


async def _redate(db: Transaction, server_id: int, today: date, seemed: date) -> None:
    """Gives the puzzles that lie in the future the free days up to today, or else the next ones."""
    ahead = await puzzles.after_day(db, server_id, today.isoformat())
    if not ahead or seemed - date.fromisoformat(ahead[0].day) > MOST_REDATED:
        return
    day = today - len(ahead) * days.DAY
    if before := await puzzles.last_day_until(db, server_id, today.isoformat()):
        day = max(day, date.fromisoformat(before))
    for puzzle in ahead:
        day += days.DAY
        await puzzles.update(db, puzzle.id, day=day.isoformat())
