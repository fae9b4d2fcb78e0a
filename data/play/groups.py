"""Group tables and their members."""

from data import outbox
from data.club.players import PlayerRow, joined_to
from data.storage.database import Named, Reader, Transaction
from data.storage.rows import Rows

CARD = "lobby card"

_SELECT = f"""SELECT g.*, {outbox.message_of(CARD, "g.id")} AS message_id FROM group_tables g"""

create = Rows("group_tables").add
update = Rows("group_tables").update
add_member = Rows("members").add
update_member = Rows("members").update


async def get(db: Reader, group_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE id = ?", group_id)


async def of_match(db: Reader, match_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE match_id = ?", match_id)


async def open_in(db: Reader, channel_id: int) -> list[Named]:
    sql = f"{_SELECT} WHERE channel_id = ? AND stage != 'ended' ORDER BY kind"
    return await db.named(sql, channel_id)


async def open_of(db: Reader, player_id: int) -> list[Named]:
    """Returns a player's open groups, even those that they have left, since they may come back."""
    return await db.named(
        f"{_SELECT} WHERE stage != 'ended'"
        " AND id IN (SELECT group_id FROM members WHERE player_id = ?)",
        player_id,
    )


async def matches_of(db: Reader, player_id: int) -> list[int]:
    """Returns the latest match of each table that goes on, and that the player has not left."""
    sql = """SELECT match_id FROM members CROSS JOIN group_tables g ON g.id = group_id
        WHERE player_id = ? AND NOT has_left AND stage = 'playing'"""
    return await db.column(sql, player_id)


async def open_on(db: Reader, server_id: int) -> list[Named]:
    return await db.named(f"{_SELECT} WHERE server_id = ? AND stage != 'ended'", server_id)


async def members(db: Reader, group_id: int) -> list[tuple[Named, PlayerRow]]:
    """Returns the members who have not left, in the order in which they joined."""
    return await joined_to(db, "members", "group_id = ? AND NOT has_left", group_id)


async def member(db: Reader, group_id: int, user_id: int) -> Named | None:
    return await db.first(
        "SELECT members.* FROM players CROSS JOIN members ON players.id = player_id"
        " WHERE user_id = ? AND group_id = ?",
        *(user_id, group_id),
    )


async def side_sizes(db: Reader, group_id: int) -> tuple[int, int]:
    sql = "SELECT total(NOT seat), total(seat) FROM members WHERE group_id = ? AND NOT has_left"
    first, second = (await db.run(sql, group_id))[0]
    return int(first), int(second)


async def remove_member(db: Transaction, group_id: int, player_id: int) -> None:
    await db.write("DELETE FROM members WHERE group_id = ? AND player_id = ?", group_id, player_id)


async def last_finished(db: Reader, player_id: int, or_else: int | None) -> int | None:
    """Returns the match that ended last, of the player's at group tables and one other."""
    sql = """SELECT id FROM matches WHERE status = 'finished' AND id IN (
            SELECT ?2 UNION SELECT max(match_id) FROM chouette_scores WHERE player_id = ?1
            UNION SELECT match_id FROM members CROSS JOIN group_tables g ON g.id = group_id
            WHERE player_id = ?1 AND kind = 'team')
        ORDER BY touched_at DESC, id DESC LIMIT 1"""
    return next((row[0] for row in await db.run(sql, player_id, or_else)), None)
