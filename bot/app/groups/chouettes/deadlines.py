"""What a chouette does when one of its waits runs out."""

from dataclasses import replace

from bot.app.core.services import Services
from bot.app.groups.chouettes.playing import seated_at, store
from bot.app.groups.chouettes.sitting import Wait, waits
from bot.app.groups.group import Group, Stage, load, save
from bot.app.matches.delivery.feed import Change, Feed
from bot.groups.chouette.game import BOX
from bot.groups.chouette.moves import Happening


async def attend(services: Services, group: Group) -> float | None:
    async with services.db.transaction() as db:
        now, at = services.now(), await seated_at(db, await load(db, group.id))
        group, match = at.group, at.table.match
        begun = group.stage is Stage.PLAYING and group.waiting_for == at.game.step
        ends = waits(group, match, now) if begun else {}
        referee = at.referee()
        if (run_out := next((wait for wait, end in ends.items() if end <= now), None)) is None:
            return min(ends.values(), default=None)
        services[Feed].tell_on_commit(db, Change(group.server_id, at.table.id))
        match run_out:
            case Wait.IDLE:
                await save(services, db, replace(group, stage=Stage.ENDED))
                return None
            case Wait.CALL:
                calling = replace(at.sitting, is_calling=True, called_at_step=at.game.step)
                await save(services, db, calling.stored_in(group))
                return None
            case Wait.CLOCK:
                late = at.game.on_the_clock(match)
                referee.forfeit(at.game.mover(late or BOX), Happening.OUT_OF_TIME)
            case Wait.ANSWERS:
                referee.answers_lapse()
            case Wait.LOOK:
                referee.crew_have_looked()
        await store(services, db, at, referee)
    return None
