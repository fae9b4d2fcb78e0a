"""People who answer a server's daily puzzles, and the audit of their answers.

The puzzles are made up and stored beforehand, since a search takes longer than a bot lives.
"""

import asyncio
import json
import re
from collections import Counter
from dataclasses import replace
from itertools import count

from bot.app.core import codec
from bot.app.matches.saving import position_key
from tests.bot.discord_ui.puzzles.stock import cube_puzzle
from tests.faults.patience import attempt
from tests.games import random_match

IN_STOCK = 10
WORTH = {"Take": 2, "Pass": 0}


class Solvers:
    """The same people answer each day, in turn. When all have, a new one joins them."""

    def __init__(self, guild, rng):
        self.channel, self.rng = guild.channel(), rng
        self.manager = guild.member("Manager", manage_server=True)
        self.members, self.today, self.is_posted_daily = [], None, False
        self.tapped, self.confirmed = {}, {}
        """For each puzzle's ID and user ID: the answer given, and the points that were shown."""
        self._positions = (match.position for n in count() for match, _ in random_match(n))

    def stock(self, db):
        server_id, model = self.channel.guild.id, cube_puzzle()
        db.execute("BEGIN IMMEDIATE")
        db.execute("INSERT OR IGNORE INTO servers (id, language) VALUES (?, 'en')", [server_id])
        while db.execute("SELECT count(*) FROM puzzles WHERE day IS NULL").fetchone()[0] < IN_STOCK:
            position = next(self._positions)
            body = codec.to_row(replace(model, match=replace(model.match, position=position)))
            db.execute(
                "INSERT OR IGNORE INTO puzzles (server_id, key, body) VALUES (?, ?, ?)",
                [server_id, position_key(position), json.dumps(body)],
            )
        db.execute("COMMIT")

    async def play(self):
        while True:
            await attempt(self._answer() if self.is_posted_daily else self._ask_for_posts())
            await asyncio.sleep(self.rng.uniform(0.1, 0.6))

    async def _ask_for_posts(self):
        told = await (await self.manager.command(self.channel, "admin puzzle")).shown()
        self.is_posted_daily = "I will post a puzzle" in told.text

    async def _answer(self):
        member = next((m for m in self.members if (self.today, m.id) not in self.confirmed), None)
        if member is None:
            member = self.channel.guild.member(f"Solver{len(self.members)}")
            self.members.append(member)
        card = await (await member.command(self.channel, "puzzle")).shown()
        if "You scored" in card.text:
            # A kill cut off the reply to their last answer.
            key = max(key for key in self.tapped if key[1] == member.id)
        else:
            self.today = int(card.button("Take").custom_id.split(":")[1])
            key = self.today, member.id
            await member.click(card, self.tapped.setdefault(key, self.rng.choice(list(WORTH))))
            await self.channel.fake.until(lambda: card.edits)
        if scored := re.search(r"scored (\d)", card.text):
            self.confirmed[key] = int(scored[1])

    async def audit(self, db):
        sql = """SELECT puzzle_id, user_id, name, points, streak, number, follows, day
            FROM puzzle_answers JOIN players p ON p.id = player_id
            JOIN puzzles z ON z.id = puzzle_id ORDER BY number"""
        rows = db.execute(sql).fetchall()
        stored = {(puzzle, user): points for puzzle, user, _, points, *_ in rows}
        problems = [
            f"the puzzle answer {key} scored {points}, and is stored as {stored.get(key)}"
            for key, points in self.confirmed.items()
            if stored.get(key) != points
        ]
        streaks = Counter()
        for puzzle, user, name, points, streak, number, follows, _ in rows:
            streaks[number, user] = 1 + follows * streaks[number - 1, user]
            if (points, streak) != (
                WORTH.get(self.tapped.get((puzzle, user))),
                streaks[number, user],
            ):
                problems.append(f"{name} has {points} points and a streak of {streak} at {number}")
        posts = Counter(re.search(r"puzzle (\d+)", m.text)[1] for m in self.channel.ever)
        problems += [f"puzzle {number} has {n} posts" for number, n in posts.items() if n > 1]
        return problems + await self._audit_table(db, rows)

    async def _audit_table(self, db, rows):
        """The first page of the month's table again, from the answers."""
        card = await (await self.manager.command(self.channel, "puzzle")).shown(15)
        table = await (await self.manager.click(card, "Puzzle table")).shown(15)
        month = db.execute("SELECT max(day) FROM puzzles").fetchone()[0][:7]
        points, answers = Counter(), Counter()
        for _, _, name, scored, *_, day in rows:
            if day.startswith(month):
                points[name] += scored
                answers[name] += 1
        expected = {
            (str(1 + sum(n > own for n in points.values())), name, str(own), str(answers[name]))
            for name, own in points.items()
        }
        shown = set(re.findall(r"`(\d+)\.` \W*(Solver\d+)\W* (\d+) points? · (\d+)", table.text))
        if shown <= expected and len(shown) == min(10, len(expected)):
            return []
        return [f"the puzzle table has {sorted(shown)}, not {sorted(expected)}"]
