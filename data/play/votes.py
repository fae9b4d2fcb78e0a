"""A team's ballots, and the votes that have closed."""

from data.storage.database import Reader, Transaction, into


async def cast(db: Transaction, **values: object) -> None:
    """A ballot for the same choice again keeps its place in the order, which breaks ties."""
    await db.write(
        "DELETE FROM ballots WHERE match_id = ? AND seq = ? AND player_id = ? AND choice != ?",
        *(values[name] for name in ("match_id", "seq", "player_id", "choice")),
    )
    await db.write(
        f"INSERT {into('ballots', values)} ON CONFLICT (match_id, seq, player_id)"
        " DO UPDATE SET with_aid = excluded.with_aid",
        *values.values(),
    )


async def withdraw(db: Transaction, match_id: int, seq: int, player_id: int) -> None:
    sql = "DELETE FROM ballots WHERE match_id = ? AND seq = ? AND player_id = ?"
    await db.write(sql, match_id, seq, player_id)


async def ballots(db: Reader, match_id: int, seq: int) -> list[tuple[int, str, bool]]:
    """Returns each ballot's player ID, choice and wish for an aid, in the order of casting."""
    sql = "SELECT player_id, choice, with_aid FROM ballots WHERE match_id = ? AND seq = ?"
    return await db.run(f"{sql} ORDER BY id", match_id, seq)


async def lacks_a_ballot(
    db: Reader, group_id: int, match_id: int, seq: int, seat: int, active_since: int
) -> bool:
    """Whether a member of this side, who has been active since that decision, has yet to vote."""
    found = await db.value(
        "SELECT EXISTS (SELECT 1 FROM members WHERE group_id = ? AND seat = ? AND active_at >= ?"
        " AND NOT has_left AND player_id NOT IN"
        " (SELECT player_id FROM ballots WHERE match_id = ? AND seq = ?))",
        *(group_id, seat, active_since, match_id, seq),
    )
    return bool(found)


async def close(db: Transaction, **values: object) -> None:
    """The primary key lets a vote close only once."""
    await db.write(f"INSERT {into('votes', values)}", *values.values())


async def count_closed(db: Reader, match_id: int, seat: int) -> int:
    sql = "SELECT count(*) FROM votes WHERE match_id = ? AND seat = ?"
    return int(await db.value(sql, match_id, seat))


async def last_closed(db: Reader, match_id: int) -> tuple[int, int, str] | None:
    """Returns the sequence number, seat and outcome of the last vote to close."""
    sql = "SELECT seq, seat, chosen FROM votes WHERE match_id = ? ORDER BY seq DESC LIMIT 1"
    return next(iter(await db.run(sql, match_id)), None)


async def to_judge(db: Reader, match_id: int) -> list[tuple[int, str]]:
    """Returns the sequence number and state of each vote that has yet to be judged."""
    return await db.run(
        "SELECT seq, state FROM votes WHERE match_id = ? AND state NOTNULL", match_id
    )


async def judged(db: Transaction, match_id: int, seq: int, best: str | None) -> None:
    sql = "UPDATE votes SET state = NULL, best = ? WHERE match_id = ? AND seq = ?"
    await db.write(sql, best, match_id, seq)


async def times_right(db: Reader, match_id: int) -> list[tuple[int, int]]:
    """Returns player IDs, each with how often they voted for the best play, the most
    often first.
    """
    return await db.run(
        "SELECT player_id, count(*) AS times FROM ballots JOIN votes USING (match_id, seq)"
        " WHERE match_id = ? AND choice = best GROUP BY player_id ORDER BY times DESC, min(id)",
        match_id,
    )


async def count_judged(db: Reader, match_id: int) -> int:
    return int(await db.value("SELECT count(best) FROM votes WHERE match_id = ?", match_id))
