"""Fills a database with far more than could be played in a benchmark."""

from random import Random

from bot.app.core.services import Services
from bot.app.matches.table import ATTEND_MATCH
from bot.app.matches.terms import Stake
from bot.app.ranking import ratings
from data.club import standings
from data.club.results import Result
from data.storage.database import Transaction, into

OWN_MATCHES = 20
"""How many of the finished matches are the benchmark's first player's, in a server of any size."""


async def _add_players(db: Transaction, server_id: int, count: int) -> list[int]:
    sql = "INSERT INTO players (server_id, user_id, name, username) VALUES (?, ?, ?, ?)"
    await db.write_many(sql, [(server_id, n, f"Player {n}", f"p{n}") for n in range(1, count + 1)])
    return [row[0] for row in await db.run("SELECT id FROM players WHERE user_id <= ?", count)]


async def _copy_match(db: Transaction, pairs: list[tuple[int, int]], status: str) -> list[int]:
    """Copies of match 1, with its state and its log, that have nothing due for days."""
    first = await db.value("SELECT max(id) + 1 FROM matches")
    shared = "server_id, length, cube, rated, clock, secret, state, seq, touched_at"
    due = "touched_at, hex(randomblob(7))"
    await db.write_many(
        f"INSERT INTO matches ({shared}, shown_seq, clock_started, live_key,"
        " status, channel_id, challenger_id, opponent_id)"
        f" SELECT {shared}, seq, {due if status == 'playing' else 'NULL, NULL'}, ?, ?, ?, ?"
        " FROM matches WHERE id = 1",
        [(status, number, *pair) for number, pair in enumerate(pairs)],
    )
    await db.run(
        "INSERT INTO log SELECT m.id, log.seq, events, NULL FROM matches m, log"
        " WHERE m.id >= ? AND log.match_id = 1",
        first,
    )
    if status == "playing":
        sql = "SELECT id, touched_at + 172800 FROM matches WHERE id >= ?"
        for match_id, due_at in await db.run(sql, first):
            await ATTEND_MATCH.schedule(db, match_id, due_at)
    return list(range(first, first + len(pairs)))


async def finished_matches(services: Services, server_id: int, size: int) -> None:
    """`size` players, every one of them ranked, and `size` rated matches."""
    random = Random(size)
    async with services.db.transaction() as db:
        ids = await _add_players(db, server_id, size)
        pairs = [(player, ids[at - random.randrange(1, size)]) for at, player in enumerate(ids)]
        pairs[:OWN_MATCHES] = [(1, player) for player, _ in pairs[:OWN_MATCHES]]
        played, month = [], ratings.month_of(services.now())
        for match_id, pair in zip(await _copy_match(db, pairs, "finished"), pairs, strict=True):
            length, winner = random.choice([1, 1, 3, 5, 7]), random.choice(pair)
            for player, opponent in (pair, pair[::-1]):
                won = player == winner
                about = match_id, player, opponent, server_id, 1, month, Stake.RATING, length
                played.append(Result(*about, won, points=length * won, gammons=0))
        count = ratings.Count({})
        rated = count.add_all(played)
        await standings.put(db, count.standings)
        sql = f"INSERT {into('results', Result._fields)}"
        await db.write_many(sql, rated)


async def open_matches(services: Services, server_id: int, count: int) -> None:
    async with services.db.transaction() as db:
        ids = await _add_players(db, server_id, 2 * count)
        pairs = list(zip(ids[::2], ids[1::2], strict=True))
        copies = await _copy_match(db, pairs, "playing")
        seats = [(at, player, copies[at]) for at, pair in enumerate(pairs) for player in pair]
        await db.write_many("INSERT INTO seats VALUES (?, ?, ?)", seats)
        # The bot was last up a minute ago, so it must give every clock its time back.
        await db.run("INSERT INTO heartbeats VALUES (1, 0, ?)", services.now() - 60)
