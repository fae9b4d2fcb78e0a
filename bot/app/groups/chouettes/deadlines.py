"""What a chouette does when one of its waits runs out."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.app.groups.chouettes.playing import seated_at, store
from bot.app.groups.chouettes.sitting import Wait, waits
from bot.app.groups.group import Stage, load, save, save_unseen
from bot.app.matches.table import Table
from bot.app.services import Services
from bot.groups.chouette.game import BOX
from bot.groups.chouette.moves import Happening


async def attend(
    services: Services, group_id: int, can_hear: Callable[[int], Awaitable[bool]]
) -> Table | None:
    """Returns the table if a wait ran out. None does while taps may not be reaching us."""
    if not await can_hear((await load(services.db.reader, group_id)).server_id):
        return None
    async with services.db.transaction() as db:
        now, at = services.now(), await seated_at(db, await load(db, group_id))
        group, match = at.group, at.table.match
        begun = group.stage is Stage.PLAYING and group.waiting_for == at.game.step
        ends = waits(group, match, now) if begun else {}
        referee = at.referee()
        match next((wait for wait, end in ends.items() if end <= now), None):
            case None:
                await save_unseen(db, replace(group, due_at=min(ends.values(), default=None)))
                return None
            case Wait.IDLE:
                await save(db, replace(group, stage=Stage.ENDED), now)
                return at.table
            case Wait.CALL:
                calling = replace(at.sitting, is_calling=True, called_at_step=at.game.step)
                await save(db, calling.stored_in(group), now)
                return at.table
            case Wait.CLOCK:
                late = at.game.on_the_clock(match)
                referee.forfeit(at.game.mover(late or BOX), Happening.OUT_OF_TIME)
            case Wait.ANSWERS:
                referee.answers_lapse()
            case Wait.LOOK:
                referee.crew_have_looked()
        await store(services, db, at, referee)
    return at.table
