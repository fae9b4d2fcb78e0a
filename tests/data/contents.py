"""What people would find in a database, read the way the bot reads it."""

import hashlib
import json

from bot.app.matches import clocks, loading
from bot.app.ranking.leaderboard import View, leaderboard
from bot.app.servers import preferences
from bot.app.study import reviews
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.rules.events import evolve
from bot.rules.match import Match
from tests.bot.app.people import caller


async def _match(db, match_id):
    stored = await loading.stored(db, match_id)
    players = [player and player.name for player in (stored.challenger, stored.opponent)]
    found = f"{stored.row.status} {players} to {stored.row.length}, {stored.row.clock}"
    if stored.row.state is None:
        return found
    table = loading.table_from(stored)
    match, moments = Match(table.match.length, table.match.has_cube), hashlib.sha256()
    for event in await loading.events_of(db, table):
        match = evolve(match, event)
        moments.update(write_gnubg_id(match).encode())
    assert match == table.match
    return (
        f"{found}: {write_gnubg_id(match)} by {moments.hexdigest()[:16]},"
        f" next roll {table.dice(match.rolls_drawn)}, deadline {clocks.deadline(table, 0)}"
    )


async def contents(services):
    db, ana = services.db.reader, caller(1)
    review = (await reviews.load(services, ana, 1)).review
    settings, server = (
        (await preferences.of_person(services, ana)).settings,
        await preferences.of_server(services, ana),
    )
    found = {
        "matches": [
            await _match(db, n) for (n,) in await db.run("SELECT id FROM matches ORDER BY id")
        ],
        "seasons": [
            [
                f"{rank} {player.name} {s.rating:.4f} {s.wins}-{s.losses} {s.points} {s.opponents}"
                for rank, player, s in (await leaderboard(services, ana, View(season=season))).rows
            ]
            for season in (1, 2)
        ],
        "review": [f"{each.ratings['pr']:.3f} {each.luck:.3f}" for each in review.players],
        "errors": [f"{write_gnubg_id(each.match)} {each.choice}" for each in review.errors],
        "settings": [
            settings.theme,
            settings.quick,
            settings.language,
            server.language,
            server.threads,
        ],
    }
    return json.loads(json.dumps(found))
