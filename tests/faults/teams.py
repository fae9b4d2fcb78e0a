"""Two teams, who know only what their channel shows, and the audit of their votes."""

import asyncio
import re
from collections import Counter

from tests.bot.discord_ui.world import moves
from tests.faults.patience import answered, attempt


class TeamGame:
    """It has a channel to itself. Everyone votes on the pad, and after `plays` to resign."""

    def __init__(self, guild, size, plays, rng):
        self.channel, self.plays, self.rng = guild.channel(), plays, rng
        self.members = [guild.member(f"Voter{number}") for number in range(2 * size)]
        self.joined = set()
        self.confirmed = {}
        """For each sequence number and user ID, the choice that the bot said it had taken."""

    @property
    def results(self):
        return [m for m in self.channel.messages if any(b.label == "Review" for b in m.buttons)]

    @property
    def is_over(self):
        return bool(self.results)

    async def play(self):
        while not self.is_over:
            boards = [message for message in self.channel.messages if message.attachments]
            if boards:
                await asyncio.gather(*(attempt(self._vote(m, boards[-1])) for m in self.members))
            else:
                await attempt(self._begin())
            await asyncio.sleep(self.rng.uniform(0.02, 0.1))

    async def _begin(self):
        if not answered(self.channel):
            await self.members[0].command(self.channel, "team", versus=True)
        lobby = answered(self.channel)[-1] if answered(self.channel) else None
        for member in self.members if lobby else []:
            if member.id not in self.joined:
                told = await (await member.click(lobby, "Join")).shown()
                if not re.search("You play|already joined", told.text):
                    return
                self.joined.add(member.id)
        if lobby:
            await self.members[0].click(lobby, "Start")

    async def _vote(self, member, board):
        paper = await (await member.click(board, "Vote")).shown()
        seq = _seq_of(paper)
        if seq is None or "Your vote" in paper.text:
            # Their ballot is there, perhaps from a request whose answer a kill cut off.
            return
        assert (seq, member.id) not in self.confirmed, f"{member.name}'s ballot {seq} was lost"
        played = len({each for each, _ in self.confirmed if each < seq})
        while _seq_of(paper) == seq:
            edits = paper.edits
            await member.click(paper, self._pick(paper, resign=played >= self.plays))
            while paper.edits == edits:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        if re.search("opens the next decision|closed the vote", paper.text):
            self.confirmed[seq, member.id] = re.search("Your vote: (.*)", paper.text)[1]

    def _pick(self, paper, resign):
        labels = [button.label for button in paper.buttons if not button.disabled]
        wanted = ["Accept", "Resign a single game", *["Resign", "More"] * resign, "Done"]
        plain = next((label for label in wanted if label in labels), None)
        return plain or self.rng.choice(moves(paper))

    def audit(self, db):
        """What is wrong with a game that is over."""
        sql = """SELECT b.seq, user_id, choice FROM ballots b JOIN players p ON p.id = player_id
            JOIN matches m ON m.id = match_id WHERE channel_id = ? ORDER BY b.id"""
        stored = {(seq, user): choice for seq, user, choice in db.execute(sql, [self.channel.id])}
        problems = [
            f"ballot {key} was for {told}, and is stored as {stored.get(key)}"
            for key, told in self.confirmed.items()
            if key not in stored or (told.startswith("`") and told.strip("`") != stored[key])
        ]
        # Each vote's outcome again, from its ballots. It must have made one entry in the log.
        sql = """SELECT v.seq, chosen,
            (SELECT count(*) FROM log WHERE match_id = m.id AND log.seq = v.seq + 1)
            FROM votes v JOIN matches m ON m.id = v.match_id WHERE channel_id = ? ORDER BY v.seq"""
        closed = db.execute(sql, [self.channel.id]).fetchall()
        expected = []
        for seq in sorted({seq for seq, _ in stored}):
            cast = [choice for (its, _), choice in stored.items() if its == seq]
            expected.append((seq, max(cast, key=Counter(cast).get), 1))
        if closed != expected:
            problems.append(f"the votes closed as {closed}, not {expected}")
        # With no cube and no aids, every action but the opening one comes from a vote.
        sql = """SELECT count(*) FROM log JOIN matches m ON m.id = match_id
            WHERE channel_id = ? AND log.seq > ?"""
        (actions,) = db.execute(sql, [self.channel.id, closed[0][0]]).fetchone()
        if actions != len(closed):
            problems.append(f"{len(closed)} votes led to {actions} actions")
        if len(self.results) != 1:
            problems.append(f"the results are {self.results}")
        return problems


def _seq_of(paper):
    """Of the vote that a private message's buttons are for."""
    about_a_vote = re.compile(r"\b(?:vote_step|vote_for|try|agree):\d+:(\d+)")
    found = (about_a_vote.search(button.custom_id or "") for button in paper.buttons)
    return next((int(each[1]) for each in found if each), None)
