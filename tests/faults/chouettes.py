"""A chouette's people, who know only what their channel shows, and the audit of their stakes."""

import asyncio
import json
import re
from collections import defaultdict

from tests.bot.discord_ui.world import moves
from tests.faults.patience import answered, attempt


class Chouette:
    """It has a channel to itself. Each game has one round of doubles, and the box then resigns.

    In odd games the box doubles all but the captain, so that each answers alone. In even games
    the team doubles, and the box answers one by one.
    """

    def __init__(self, guild, size, games, rng):
        self.channel, self.games, self.rng = guild.channel(), games, rng
        self.members = {f"Punter{n}": guild.member(f"Punter{n}") for n in range(size)}
        self.joined = set()
        self.answers = {}
        """For each game's number and opponent, the points at least that a shown answer is worth."""
        self.takes = {}
        """Whoever tries an answer again gives the same one, as the first may yet be stored."""

    @property
    def summaries(self):
        return [m for m in self.channel.messages if "The chouette has ended" in m.text]

    @property
    def is_over(self):
        return bool(self.summaries)

    async def play(self):
        while not self.is_over:
            boards = [message for message in self.channel.messages if message.attachments]
            await attempt(self._step(boards[-1]) if boards else self._begin())
            await asyncio.sleep(0.02)

    async def _begin(self):
        opener = self.members["Punter0"]
        if not answered(self.channel):
            await (await opener.command(self.channel, "chouette")).shown()
            return
        lobby = answered(self.channel)[-1]
        for member in self.members.values():
            if member.id not in self.joined:
                told = await (await member.click(lobby, "Join")).shown()
                if not re.search("You are in|already joined", told.text):
                    return
                self.joined.add(member.id)
        await opener.click(lobby, "Start")

    def _named(self, board, before):
        """Those whom the board names on the line with these words."""
        line = re.search(f"(.*){re.escape(before)}", board.text)
        return [self.members[name] for name in re.findall(r"Punter\d", line[1])] if line else []

    def _movers(self, board):
        """Whose pad it is. A ping hides their name, so it is read from the picture."""
        if not any(button.label == "Done" for button in board.buttons):
            return []
        role = "White" if re.findall("^[⚪⚫]", board.text, re.M)[-1] == "⚪" else "captain"
        return [self.members[re.search(rf"(Punter\d) \({role}\)", _alt(board))[1]]]

    async def _step(self, board):
        ended = set(re.findall(r"Game (\d+)", " ".join(m.text for m in self.channel.messages)))
        number = len(ended) + 1
        if deciders := self._named(board, " to press **Next game**"):
            label = "Next game" if len(ended) < self.games else "End"
            await asyncio.gather(*(_tap(member, board, label) for member in deciders))
        elif asked := self._named(board, ": **Take**"):
            await self._answer(board, number, self.rng.choice(asked))
        elif movers := self._named(board, ": **Roll**") or self._movers(board):
            await self._take_turn(board, number, movers[0])
        elif asked := self._named(board, ": **Accept**"):
            await asyncio.gather(*(_tap(member, board, "Accept") for member in asked[1:]))

    async def _take_turn(self, board, number, member):
        alt, labels = _alt(board), [b.label for b in board.buttons if not b.disabled]
        captain = re.search(r"(Punter\d) \(captain\)", alt)[1]
        is_box, is_doubled = member.name != captain, re.search("cube at 2|settled at", alt)
        if is_doubled and is_box:
            await _tap(member, board, "More", "Resign", "Resign a single game")
        elif "Roll" not in labels:
            await _tap(member, board, "Done" if "Done" in labels else self.rng.choice(moves(board)))
        elif is_doubled or is_box != number % 2:
            await _tap(member, board, "Roll")
        else:
            await _tap(member, board, "Double", *[f"{captain} ×2"] * is_box, "Double")

    async def _answer(self, board, number, member):
        doubled = re.findall(r"(Punter\d) \([^)]*\): doubl", _alt(board))
        lost = [name for name in doubled if (number, name) in self.answers]
        assert not lost, f"the answers for {lost} in game {number} were lost"
        is_box = member.name not in doubled
        name = self.rng.choice(doubled) if is_box else member.name
        takes = self.takes.setdefault((number, name), len(doubled) % 3 != 0)
        if board.menus:
            label = f"Take from {name}, for 2" if takes else f"Pass {name}, and lose 1"
            await _changed(board, member.choose(board, label))
        else:
            await _tap(member, board, *(["Take"] if takes else ["Pass", "Pass"]))
        if not board.deleted and not re.search(rf"{name} \([^)]*\): doubl", _alt(board)):
            self.answers[number, name] = 2 if takes else 1 if is_box else -1

    def audit(self, db):
        """What is wrong with a chouette that is over."""
        sql = """SELECT number, name, role, s.cube, points, stakes FROM chouette_scores s
            JOIN chouette_games USING (match_id) JOIN group_tables g ON g.id = group_id
            JOIN players p ON p.id = player_id WHERE g.channel_id = ? ORDER BY s.id"""
        games, problems = defaultdict(dict), []
        for number, name, _, cube, points, stakes in db.execute(sql, [self.channel.id]):
            games[number][name] = cube, points
            if any(stake["points"] is None for stake in json.loads(stakes)["stakes"]):
                problems.append(f"game {number} has an open stake")
        if list(games) != list(range(1, self.games + 1)):
            problems.append(f"the games are {list(games)}")
        order = list(self.members)
        for number, scores in games.items():
            if list(scores) != order or sum(points for _, points in scores.values()):
                problems.append(f"game {number} of {order} is scored {scores}")
            box, captain, *crew = order
            order = [box, *crew, captain] if scores[captain][1] < 0 else [captain, *crew, box]
        for (number, name), worth in self.answers.items():
            cube, points = games[number][name]
            if (cube != 2 or abs(points) < 2) if worth == 2 else (cube, points) != (1, worth):
                problems.append(f"{name}'s answer in game {number} ended as {cube, points}")
        for name in self.members:
            total = sum(scores[name][1] for scores in games.values())
            shown = re.search(rf"`(\S+)` {name}", self.summaries[0].text)[1]
            if int(shown.replace("−", "-")) != total:
                problems.append(f"{name} has {total} points, and is shown with {shown}")
        if len(self.summaries) != 1:
            problems.append(f"the summaries are {self.summaries}")
        return problems


def _alt(board):
    return board.attachments[0].description


async def _tap(member, board, *labels):
    """The first on the board, and each further one on the private message that it opened."""
    message = board
    for label in labels[:-1]:
        if message is board:
            message = await (await member.click(board, label)).shown()
        else:
            await _changed(message, member.click(message, label))
    await _changed(board, member.click(message, labels[-1]))


async def _changed(message, tapping):
    edits = message.edits
    await tapping
    while message.edits == edits and not message.deleted:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
