"""A tournament in the test server, run as its organiser and players would."""

import csv
import io

from bot.app.tournaments import finding


class Event:
    def __init__(self, world):
        self.world = world
        self.players = []
        self.id = 0

    async def command(self, name, member=None, /, **options):
        reply = await self.world.command(
            member or self.world.admin, f"tournament {name}", **options
        )
        await self.world.settled()
        return reply.message

    async def click(self, member, message, button):
        reply = await self.world.click(member, message, button)
        await self.world.settled()
        return reply.message

    async def confirm(self, name, /, **options):
        """The text of the question."""
        question = await self.command(name, **options)
        asked = question.text
        await self.click(self.world.admin, question, "Confirm")
        return asked

    async def create(self, players=4, name="Friday Cup", **options):
        """Those who played in the last one join first."""
        self.card = await self.command("create", name=name, **options)
        assert not self.card.ephemeral, self.card.text
        self.id += 1
        for number in range(len(self.players), players):
            self.players.append(self.world.guild.member(f"Player{number}"))
            self.world.members.append(self.players[-1])
        for player in self.players[:players]:
            await self.world.click(player, self.card, self.card.buttons[0])
        await self.world.settled(3)

    async def start(self, players=4, **options):
        await self.create(players, **options)
        await self.command("start")

    async def overview(self):
        return await finding.overview(self.world.services, self.id, None)

    async def open(self):
        """Each open match's thread, and its two players."""
        overview = await self.overview()
        return [
            (
                self.world.fake.channels.get(str(fixture.thread_id)),
                *(self.world.member(overview.parties[each]) for each in fixture.entrant_ids),
            )
            for fixture in overview.fixtures
            if fixture.is_open
        ]

    @staticmethod
    def card_in(thread):
        return [message for message in thread.messages if "SHA-256" in message.text][-1]

    async def want(self, player, opponent, mine=None):
        """Opens a league match from My match, and returns its thread."""
        await self.world.settled(3)
        mine = mine or await self.click(player, self.card, "My match")
        [option] = [each for each in mine.menus[0].options if each.label == opponent.name]
        await self.world.done(player.choose(mine, option.value))
        await self.world.settled()
        return next(t for t, *pair in await self.open() if {*pair} == {player, opponent})

    async def ready(self, thread, *players):
        for player in players:
            await self.click(player, self.card_in(thread), "Ready")

    async def concede(self, thread, loser):
        question = (await self.world.command(loser, "resign", thread, level="match")).message
        if question.ephemeral:
            await self.world.click(loser, question, question.buttons[-2])
        await self.world.settled()

    async def play(self, thread, first, second):
        """The earlier to have joined wins."""
        thread = thread or await self.want(first, second)
        if any(button.label == "Ready" for button in self.card_in(thread).buttons):
            await self.ready(thread, first, second)
        await self.concede(thread, max(first, second, key=self.players.index))

    async def play_out(self):
        while matches := await self.open():
            await self.play(*matches[0])
        await self.world.settled(60)

    async def sheet(self, name):
        files = {file.filename: file for file in (await self.command("export")).attachments}
        return list(csv.DictReader(io.StringIO(files[name].data.decode("utf-8-sig"))))

    async def kinds(self):
        return [row["kind"] for row in await self.sheet("matches.csv")]

    @property
    def news(self):
        return self.world.channel.messages[-1].text
