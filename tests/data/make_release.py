"""Writes a database of the current schema, which every later version must open whole.

Run `python -m tests.data.make_release` once for each new migration. Files of earlier schemas are
never written again.
"""

import asyncio
import json
import random
import tempfile
from pathlib import Path

from bot.app.admin import forgetting, holidays, moderation
from bot.app.core import settings
from bot.app.matches import turns
from bot.app.matches.challenges import answering, offering
from bot.app.matches.terms import Terms
from bot.app.ranking import importing
from bot.app.startup import open_services
from bot.app.study import reviews
from bot.engine.opponent import Strength
from bot.rules.actions import Resign
from bot.rules.clock import Pace
from bot.rules.match import Level
from data.storage import files, schema
from tests.bot.app.people import begin, caller, show, win
from tests.data.club_life import (
    add_events,
    add_group_tables,
    add_report,
    add_sign_in,
    add_study,
    add_unfinished_work,
)
from tests.data.contents import contents
from tests.games import Time, random_action

FOLDER = Path(__file__).parent / "released"


async def play_on(services, table, actions, rng):
    for _ in range(actions):
        if table.match.over:
            break
        action = random_action(table.match, rng, doubling=0.15, resigning=0.03)
        table = await turns.act(services, caller(table.actor.user_id), action)
        await show(services, table)
        services.now.advance(3)
    return table


async def fill(services):
    rng, (ana, ben, cat, dev, eva, fay) = random.Random(1), map(caller, range(1, 7))
    finished = await play_on(
        services, await begin(services, ana, ben, length=3, cube=True), 2000, rng
    )
    subject = await reviews.of_match(services, ana, finished.id)
    review = await services.reviews.start(subject.key, subject.turns, subject.winner).task
    await reviews.save(services, ana, subject, review)
    await moderation.void_result(services, ana, (await win(services, cat, ana)).id)
    await win(services, ana, fay, cube=True)
    await forgetting.forget(services, fay, everywhere=False)
    await moderation.start_season(services, ana, 2)
    await win(services, ben, cat)
    sheet = b"username,rating,experience\nplayer2,1620.5,300\nnewcomer,1480,"
    _, ticket = await importing.preview(services, ana, sheet)
    await importing.confirm(services, ana, ticket)
    await settings.change_own(services, ana, theme="midnight", quick=True, language="gl")
    await settings.change_server(services, ana, language="es", threads=True)

    await play_on(
        services, await begin(services, ana, ben, length=25, cube=True, clock=Pace.LIVE), 30, rng
    )
    await begin(services, cat, dev, clock=Pace.RELAXED)
    await turns.act(services, cat, Resign(Level.SINGLE))
    await offering.offer(services, eva, None, Terms(length=5, cube=True))
    practice = await offering.offer(services, eva, Strength.EXPERT, Terms())
    await answering.accept(services, eva, practice.id, 1234)
    await add_events(services)
    await add_group_tables(services, rng)
    await add_study(services, finished.id)
    await add_report(services)
    await holidays.start(services, dev, 3)
    await add_sign_in(services, practice.id)
    await add_unfinished_work(services, finished.id)


async def main():
    target = FOLDER / f"v{len(schema.migrations())}.sqlite"
    if target.exists():
        raise SystemExit(f"{target.name} exists, and is not to be written again.")
    with tempfile.TemporaryDirectory() as folder:
        async with open_services(Path(folder, "new.db"), Time()) as services:
            await fill(services)
            target.with_suffix(".json").write_text(
                json.dumps(await contents(services), indent=1) + "\n"
            )
            files.back_up(services.db.path, target)


if __name__ == "__main__":
    asyncio.run(main())
