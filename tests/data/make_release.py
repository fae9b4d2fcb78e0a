"""Writes a database of the current schema, which every later version must open whole.

Run `python -m tests.data.make_release` once for each new migration. Files of earlier schemas are
never written again.
"""

import asyncio
import json
import random
import tempfile
from pathlib import Path

from bot.app import challenges, delivery, forgetting, moderation, play, preferences, reviewing
from bot.app.club import Club
from bot.app.terms import Terms
from bot.engine.opponent import Strength
from bot.rules.actions import Resign
from bot.rules.clock import Pace
from bot.rules.match import Level
from data import files, schema
from tests.bot.app.people import SERVER, begin, caller, win
from tests.data.contents import contents
from tests.games import Time, random_action

FOLDER = Path(__file__).parent / "released"


async def play_on(club, table, actions, rng):
    for _ in range(actions):
        if table.match.over:
            break
        action = random_action(table.match, rng, doubling=0.15, resigning=0.03)
        table = await play.act(club, caller(table.actor.user_id), action)
        await delivery.shown(club, {table.id: delivery.Receipt(table.row.seq, None)})
        club.now.advance(3)
    return table


async def fill(club):
    rng, (ana, ben, cat, dev, eva, fay) = random.Random(1), map(caller, range(1, 7))
    finished = await play_on(club, await begin(club, ana, ben, length=3, cube=True), 2000, rng)
    subject = await reviewing.of_match(club, ana, finished.id)
    review = await club.reviews.start(subject.key, subject.turns, subject.winner).task
    await reviewing.save(club, ana, subject, review)
    await moderation.void_result(club, ana, (await win(club, cat, ana)).id)
    await win(club, ana, fay, cube=True)
    await forgetting.forget(club, fay, everywhere=False)
    await moderation.start_season(club, ana, 2)
    await win(club, ben, cat)
    await preferences.change_own(club, ana, theme="midnight", quick=True, language="gl")
    await preferences.change_server(club, SERVER, language="es", threads=True)

    await play_on(club, await begin(club, ana, ben, length=25, cube=True, clock=Pace.LIVE), 30, rng)
    await begin(club, cat, dev, clock=Pace.RELAXED)
    await play.act(club, cat, Resign(Level.SINGLE))
    await challenges.offer(club, eva, None, Terms(length=5, cube=True))
    practice = await challenges.offer(club, eva, Strength.EXPERT, Terms())
    await challenges.accept(club, eva, practice.id, 1234)


async def main():
    target = FOLDER / f"v{len(schema.migrations())}.sqlite"
    if target.exists():
        raise SystemExit(f"{target.name} exists, and is not to be written again.")
    with tempfile.TemporaryDirectory() as folder:
        async with Club.open(Path(folder, "new.db"), Time()) as club:
            await fill(club)
            target.with_suffix(".json").write_text(
                json.dumps(await contents(club), indent=1) + "\n"
            )
            files.back_up(club.db.path, target)


if __name__ == "__main__":
    asyncio.run(main())
