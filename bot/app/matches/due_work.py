"""What comes due for a match with time: a lapse, a ping, a forfeit or the computer's turn."""

from dataclasses import replace

from bot.app.core.services import Services
from bot.app.matches import clocks, computer, lifecycle, loading
from bot.app.matches.challenges.challenge import close, load_challenge
from bot.app.matches.delivery import updates
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.table import Status, Table
from bot.rules.events import Ending

RETRY_SECONDS = 10
LISTEN_AGAIN_SECONDS = 1


async def attend(services: Services, match_id: int) -> float | None:
    found = await loading.stored(services.db.reader, match_id)
    if found.row.status == Status.OFFERED:
        return await _lapse(services, match_id)
    if found.row.status != Status.PLAYING:
        return None
    table, now = loading.table_from(found), services.now()
    if ending := _lost_by(table, now):
        is_short_wait = ending is Ending.TIMED_OUT or table.is_between_games
        if is_short_wait and not await services.can_hear(table.server.id):
            return now + LISTEN_AGAIN_SECONDS
        async with services.db.transaction() as db:
            current = await loading.reload(db, table)
            if current.ref == table.ref and _lost_by(current, services.now()) is ending:
                await lifecycle.forfeit(services, db, current, current.match.actor, ending)
        return now
    if table.computer_to_act:
        await computer.take_turns(services, table)
    elif updates.notice_due(services, table):
        # It stays due until a front end reports that it has been shown.
        services[Feed].tell(Change(table.server.id, table.id))
    elif clocks.notice_due(table, now):
        # A call is waiting for its player to leave their page, and must not delay their flag.
        put_off = replace(table.timer, call_at=now + RETRY_SECONDS)
        return clocks.next_due(replace(table, timer=put_off))
    else:
        return clocks.next_due(table)
    return now + RETRY_SECONDS


def _lost_by(table: Table, now: float) -> Ending | None:
    if clocks.flag_has_fallen(table, now):
        return Ending.TIMED_OUT
    return Ending.ABANDONED if clocks.abandoned_at(table) <= now else None


async def _lapse(services: Services, match_id: int) -> float | None:
    async with services.db.transaction() as db:
        now, challenge = services.now(), await load_challenge(db, match_id)
        if challenge.status is not Status.OFFERED:
            return None
        if now >= challenge.lapses_at:
            await close(db, challenge, Status.LAPSED, now)
    return challenge.lapses_at
