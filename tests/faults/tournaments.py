"""The entrants of a knockout, who know only what its channel shows, and the audit of it."""

import asyncio
import csv
import io
import re
from collections import Counter

from tests.faults.patience import answered, attempt


def cards_in(thread):
    return [message for message in thread.messages if "SHA-256" in message.text]


def winner_shown(thread):
    cards = cards_in(thread)
    found = cards and re.search(r"(Entrant\d+)\W* won", cards[-1].text)
    return found[1] if found else None


class Knockout:
    """It has a channel to itself, and a power of two of entrants, so that nobody has a bye."""

    def __init__(self, guild, size, rng):
        self.channel, self.rng = guild.channel(), rng
        self.organiser = guild.member("Organiser", manage_server=True)
        self.entrants = [guild.member(f"Entrant{number}") for number in range(size)]
        # Whoever comes later here concedes, so every result is known before it is played.
        self.by_strength = rng.sample(self.entrants, size)

    @property
    def podiums(self):
        return [message for message in self.channel.ever if "Champion:" in message.text]

    @property
    def is_over(self):
        called = filter(cards_in, self.channel.threads)
        return bool(self.podiums) and all(map(winner_shown, called))

    def sides(self, thread):
        """The stronger first."""
        names = re.findall(r"Entrant\d+", thread.name)
        return [each for each in self.by_strength if each.name in names]

    async def play(self):
        while not self.is_over:
            steps = [self._play_in(thread) for thread in self.channel.threads] or [self._begin()]
            await asyncio.gather(*map(attempt, steps))
            await asyncio.sleep(self.rng.uniform(0.02, 0.1))

    async def _begin(self):
        card = next(iter(answered(self.channel)), None)
        if card is None:
            terms = {"name": "Cup", "format": "knockout", "length": 7}
            await self.organiser.command(self.channel, "tournament create", **terms)
        elif "Under way" not in card.text:
            # The card lags, and joining twice is harmless.
            await asyncio.gather(*(each.click(card, "Join") for each in self.entrants))
            # An organiser who got no answer may have made a second one, which stays empty.
            number = card.button("Join").custom_id.split(":")[1]
            await self.organiser.command(self.channel, "tournament start", event=f"#{number}")

    async def _play_in(self, thread):
        cards, sides = cards_in(thread), self.sides(thread)
        if not cards or winner_shown(thread):
            return
        boards = [message for message in thread.messages if message.attachments]
        if not boards:
            await asyncio.gather(*(each.click(cards[-1], "Ready") for each in sides))
        elif self.rng.random() < 0.6:
            plays = [b for b in boards[-1].buttons if re.search("/|Roll|Done", b.label or "")]
            if plays:
                await self.rng.choice(sides).click(boards[-1], self.rng.choice(plays))
        else:
            question = await (await sides[1].command(thread, "resign", level="match")).shown()
            if len(question.buttons) > 1:
                await sides[1].click(question, question.buttons[-2])

    async def audit(self, db):
        """What is wrong with an event that is over."""
        threads = self.channel.threads
        played = [tuple(each.name for each in self.sides(thread)) for thread in threads]
        problems = [f"{pair} had {n} threads" for pair, n in Counter(played).items() if n > 1]
        if len(threads) != len(self.entrants) - 1:
            problems.append(f"{len(threads)} threads for {len(self.entrants)} entrants")
        for thread in threads:
            problems += [f"{thread}: {problem}" for problem in self._audit_thread(db, thread)]
        problems += await self._audit_export(played)

        champion = rf"Champion: \W*{self.by_strength[0].name}\b"
        if len(self.podiums) != 1 or not re.search(champion, self.podiums[0].text):
            problems.append(f"the podiums are {self.podiums}")
        # A kill between the first card's post and its note leaves a copy that is never updated.
        if len([m for m in answered(self.channel) if "Entered: 0" not in m.text]) != 3:
            problems.append(f"not just a card, a start and a podium: {self.channel.messages}")
        return problems

    def _audit_thread(self, db, thread):
        sides = self.sides(thread)
        sql = """SELECT p.user_id FROM matches m
            LEFT JOIN results r ON r.match_id = m.id AND r.won
            LEFT JOIN players p ON p.id = r.player_id WHERE m.channel_id = ?"""
        if (winners := db.execute(sql, [thread.id]).fetchall()) != [(sides[0].id,)]:
            yield f"its matches were won by {winners}"
        if len(cards := cards_in(thread)) != 1 or winner_shown(thread) != sides[0].name:
            yield f"its cards are {cards}"
        if thread.member_ids != {each.id for each in sides}:
            yield f"its members are {thread.member_ids}"

    async def _audit_export(self, played):
        """The standings again, from who met whom in the threads."""
        export = await (await self.organiser.click(self.podiums[0], "Export")).shown(15)
        files = {file.filename: file.data for file in export.attachments}
        wins, losses = (Counter(side) for side in zip(*played, strict=True))
        expected = {
            "standings.csv": [
                (name, 1 + sum(n > wins[name] for n in wins.values()), wins[name], losses[name])
                for name in (each.name for each in self.entrants)
            ],
            "matches.csv": [(winner, "played") for winner, _ in played],
        }
        columns = {
            "standings.csv": ("player", "place", "wins", "losses"),
            "matches.csv": ("winner", "kind"),
        }
        problems = []
        for name, rows in expected.items():
            sheet = csv.DictReader(io.StringIO(files[name].decode("utf-8-sig")))
            found = sorted([row[column] for column in columns[name]] for row in sheet)
            if found != sorted([str(cell) for cell in row] for row in rows):
                problems.append(f"{name} has {found}, not {rows}")
        return problems
