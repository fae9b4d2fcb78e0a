"""A restore in the middle of play, and what must hold after it."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

from bot.app.hosting import database_file
from tests.faults.patience import attempt

NUMBERED = ("matches", "players", "tournaments", "fixtures", "group_tables", "puzzles")
_SECRETS = """SELECT 'match ' || id, coalesce(later_secrets, secret) FROM matches
        WHERE status IN ('offered', 'playing')
    UNION SELECT 'fixture ' || id, secret FROM fixtures
        WHERE kind IS NULL AND match_id IS NULL AND NOT undone
    UNION SELECT 'table ' || id, secret FROM group_tables WHERE stage != 'ended'"""


class Reopening:
    """The storm's own connection, which must let go of a file that is being replaced."""

    def __init__(self, path):
        self._path, self._connection = path, None

    def execute(self, *arguments):
        self._connection = self._connection or sqlite3.connect(self._path, isolation_level=None)
        return self._connection.execute(*arguments)

    def close(self):
        if self._connection:
            self._connection.close()
        self._connection = None


class Restore:
    def __init__(self, db, path, channel):
        self.db, self.path, self.channel = db, path, channel
        self.backup = path.with_name("by-hand.backup")
        self.leaver = channel.guild.member("Leaver")

    async def back_up(self):
        await self.leaver.command(self.channel, "settings", theme="midnight")
        await asyncio.to_thread(database_file.back_up, self.path, self.backup)
        with closing(sqlite3.connect(f"file:{self.backup}?immutable=1", uri=True)) as copy:
            self.secrets, self.highest = dict(copy.execute(_SECRETS)), _highest(copy)
            self.was_stored = self._knows_leaver(copy)

    async def forget_someone(self):
        question = await (await self.leaver.command(self.channel, "forget")).shown()
        await self.leaver.click(question, question.buttons[0])

    def put_back(self, pairs):
        """Restores by hand, once the bot is dead, and notes what is lost by that."""
        self.lost_highest = _highest(self.db)
        self.lost_boards = [
            (pair, message)
            for pair in pairs
            for message in pair.channel.messages
            if message.attachments and message.buttons
        ]
        self.db.close()
        for suffix in ("-wal", "-shm"):
            self.path.with_name(self.path.name + suffix).unlink(missing_ok=True)
        shutil.copy(self.backup, self.path)

    async def tap_lost_boards(self):
        """Returns the problems. Call it while nobody else plays."""
        sql = "SELECT seq FROM matches WHERE channel_id = ? ORDER BY id"
        problems = []
        for pair, board in self.lost_boards:
            before = self.db.execute(sql, [pair.channel.id]).fetchall()
            for member in pair.members:
                plays = [b for b in board.buttons if b.custom_id.startswith(("play:", "roll:"))]
                if plays and not plays[0].disabled and not board.deleted:
                    await attempt(member.click(board, plays[0]))
            if self.db.execute(sql, [pair.channel.id]).fetchall() != before:
                problems.append(f"channel {pair.channel.id}: a lost board's button acted")
        return problems

    def audit(self):
        problems = [
            f"{name} kept its dice secret"
            for name, secret in self.db.execute(_SECRETS)
            if self.secrets.get(name) == secret
        ]
        for table in NUMBERED:
            sql = f"SELECT id FROM {table} WHERE id > ? AND id <= ?"
            if again := self.db.execute(
                sql, [self.highest[table], self.lost_highest[table]]
            ).fetchall():
                problems.append(f"the lost numbers of {table} were used again: {again}")
        if not self.was_stored:
            problems.append("the backup lacks the person who was to be forgotten")
        if self._knows_leaver(self.db):
            problems.append("someone who was forgotten is back")
        return problems

    def _knows_leaver(self, db):
        sql = "SELECT 1 FROM players WHERE user_id = ?"
        return bool(db.execute(sql, [self.leaver.id]).fetchall())


def _highest(db):
    sql = "SELECT coalesce(max(id), 0) FROM {}"
    return {table: db.execute(sql.format(table)).fetchone()[0] for table in NUMBERED}


def secret_of_roll(first, later_secrets, number):
    """Works out again, apart from the bot's own code, which secret gives a roll."""
    begun = [text for from_roll, text in json.loads(later_secrets or "[]") if from_roll <= number]
    return bytes.fromhex(begun[-1]) if begun else first
