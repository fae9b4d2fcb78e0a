"""A server with the bot running in it, and the things that tests often do there."""

import asyncio
import random
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from bot.app.core import codec
from bot.app.matches import loading
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.table import SHOW_BOARD
from bot.app.startup import open_services
from bot.discord_ui.gateway.client import Client
from bot.rules import actions
from bot.rules.dice import seeded_dice
from data.errors import StorageError
from data.play import matches
from tests.games import Time, random_action, scripted, secret_for

GREY = 2


class PromptClient(Client):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.servers_noted = set()

    async def on_guild_available(self, guild):
        await super().on_guild_available(guild)
        self.servers_noted.add(guild.id)

    async def before_identify_hook(self, shard_id, *, initial=False):
        """The fake needs no pause between logins."""


def moves(message):
    """The keys that can move now, or in quick mode the whole plays."""
    keys = [button for row in message.rows[:-1] for button in row if button in message.buttons]
    return [button for button in keys if button.style != GREY]


class World:
    def __init__(self, fake, path, monkeypatch):
        self.fake, self.path, self._monkeypatch = fake, path, monkeypatch
        self.guild = fake.guild()
        self.channel = self.guild.channel()
        self.alice, self.bob, self.carol = map(self.guild.member, ["Alice", "Bob", "Carol"])
        self.admin = self.guild.member("Dana", manage_server=True)
        self.members = [self.alice, self.bob, self.carol, self.admin]
        self.time = Time()
        self.rng = random.Random(1)
        self.expects_errors = self.expects_retries = False
        self.links = []
        self.match_id = None
        self.is_running = False
        # A message's ID differs from run to run, so it is kept out of the dice.
        self.use_dice(seeded_dice(secret_for(1), ""))

    def enter_chat(self, *people, installers=None):
        """Goes on in a chat, by default of Alice and Bob, where the first has installed the app."""
        people = people or (self.alice, self.bob)
        for person in people[:1] if installers is None else installers:
            person.install()
        self.channel = self.fake.chat(*people)
        return self.channel

    def enter_server_without_app(self):
        """Goes on in another server with the same people, where only Alice has the app."""
        self.alice.install()
        self.guild = guild = self.fake.guild(has_app=False)
        self.channel = guild.channel()
        self.members = [
            guild.member(each.name, same_as=each, manage_server=each.manage_server)
            for each in self.members
        ]
        self.alice, self.bob, self.carol, self.admin = self.members[:4]

    def use_dice(self, dice):
        """None gives the real thing."""
        source = seeded_dice if dice is None else lambda secret, mix: dice
        self._monkeypatch.setattr("bot.app.matches.table.seeded_dice", source)

    async def start(self):
        """Until the shard is serving, time that passes is given back and no job runs."""
        self._stack = AsyncExitStack()
        self.services = await self._stack.enter_async_context(open_services(self.path, self.time))
        self.db = self.services.db
        self.client = PromptClient(self.services, lambda name, link: self.links.append(link))
        await self._stack.enter_async_context(self.client)
        self._running = asyncio.create_task(self.client.start(self.fake.token))
        await self.fake.ready()
        servers = {guild.id for guild in self.fake.guilds if guild.has_bot and guild.available}
        await self.eventually(
            lambda: self.client.uptime.serving.ids and self.client.servers_noted >= servers
        )
        self.is_running = True

    async def stop(self):
        self.is_running = False
        await self.client.close()
        await self._running
        await self._stack.aclose()

    async def restart(self, down_for=0):
        await self.stop()
        self.time.advance(down_for)
        await self.start()

    async def eventually(self, condition, within=10):
        """Waits for what comes by way of the gateway, starting any job that is due meanwhile."""
        for _ in range(within * 200):
            value = condition()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await self.start_due()
            await asyncio.sleep(0.005)
        raise AssertionError("it did not happen")

    async def start_due(self):
        if self.is_running:
            with suppress(StorageError):
                await self.client.runner.start_due(await self.client.uptime.ready_for_jobs())

    async def done(self, call):
        """Await a command or a tap, and then all that the bot does about it."""
        reply = await call
        await self.drained()
        return reply

    async def drained(self):
        while running := self.client.intake.running | self.client.boards.tasks:
            await asyncio.wait(running)

    async def run_due(self):
        """Runs the jobs that are due, and shows what they changed. Says if there were any."""
        client, ran = self.client, False
        with suppress(StorageError):
            ran = await client.runner.run_due(await client.uptime.ready_for_jobs())
        while client.boards.tasks:
            ran = True
            await asyncio.wait(client.boards.tasks)
        return ran

    async def settled(self, seconds=0, days=0):
        """Lets some time pass, and runs jobs until none is due."""
        self.time.advance(seconds, days)
        for _ in range(200):
            if not await self.run_due():
                return
        raise AssertionError("a job stays due")

    async def ticked(self):
        """Gives the jobs several turns in which to do the wrong thing.

        Unlike `settled`, this ends even if something stays due.
        """
        for _ in range(8):
            await self.run_due()
            await asyncio.sleep(0.002)

    async def falls_behind(self):
        """Has every open match's board sent again."""
        async with self.db.transaction() as db:
            for match_id in await db.column("SELECT id FROM matches WHERE status = 'playing'"):
                await SHOW_BOARD.schedule(db, match_id, 0)

    async def command(self, member, name, /, channel=None, **options):
        return await self.done(member.command(channel or self.channel, name, **options))

    async def click(self, member, message, button):
        return await self.done(member.click(message, button))

    async def tap(self, member, message, keys):
        """Taps a pad's keys and controls in turn, as in "Swap 13 8 Done"."""
        for label in keys.split():
            reply = await self.click(member, message, label)
        return reply

    async def more(self, member, board=None):
        """Opens the private board behind More."""
        return (await self.click(member, board or self.board, "More")).message

    async def behind_more(self, member, label, board=None):
        """Taps one of More's options, and returns the private message."""
        private = await self.more(member, board)
        await self.click(member, private, label)
        return private

    async def refused(self, member, name, /, **options):
        """The text of a private reply that changed nothing in the channel."""
        before = [(m.id, m.edits) for m in self.channel.messages]
        reply = await self.command(member, name, **options)
        assert reply.message.ephemeral
        assert [(m.id, m.edits) for m in self.channel.messages] == before
        return reply.message.text

    async def begin(self, *rolls, players=None, **options):
        """Alice challenges Bob. Any `rolls`, such as 61, script the dice."""
        if rolls:
            self.use_dice(scripted(*rolls))
        first, second = players or (self.alice, self.bob)
        challenge = await self.command(first, "challenge", opponent=second, **options)
        await self.click(second, challenge.message, challenge.message.buttons[0])
        return challenge.message

    async def table(self):
        """The match with `match_id`, or else the latest that has begun."""
        sql = "SELECT max(id) FROM matches WHERE state IS NOT NULL"
        return await loading.load(self.db.reader, self.match_id or await self.db.reader.value(sql))

    async def arrange(self, by=None, **changes):
        """Put the latest match in some state, and have its board posted."""
        table = await self.table()
        async with self.db.transaction() as db:
            await matches.update(db, table.id, state=codec.write(replace(table.match, **changes)))
        await self.command(by or self.member(table.sides[0]), "board")

    @property
    def board(self):
        return self.channel.messages[-1]

    @property
    def pings(self):
        """Every ping so far, in messages since deleted too."""
        return [user_id for message in self.channel.ever for user_id in message.pinged]

    def look_away(self):
        """Everyone stops being present, with no time passing."""
        self.services.add(Attention(self.time.steady))

    @property
    def pictures(self):
        return [message for message in self.channel.messages if message.attachments]

    def member(self, player):
        return next(member for member in self.members if member.id == player.user_id)

    async def type_turn(self, **habits):
        """Whoever is to act does something legal by slash command."""
        table = await self.table()
        member = self.member(table.actor)
        match random_action(table.match, self.rng, resigning=0, **habits):
            case actions.Move(play):
                return await self.command(member, "move", play=play)
            case actions.AnswerDouble(take):
                return await self.command(member, "take" if take else "pass")
            case actions.Double():
                return await self.command(member, "double")
            case _:
                return await self.command(member, "roll")

    async def type_to_the_end(self, **habits):
        while not (await self.table()).match.over:
            reply = await self.type_turn(**habits)
            assert not reply.message.ephemeral or reply.deferred, reply.message.text

    async def tap_turn(self):
        """Whoever is to act finishes one decision with components alone."""
        table = await self.table()
        member, board = self.member(table.actor), self.board
        while (await self.table()).seq == table.seq:
            labels = [button.label for button in board.buttons if not button.disabled]
            if "Double" in labels and self.rng.random() < 0.1:
                question = (await self.click(member, board, "Double")).message
                await self.click(member, question, question.buttons[0])
            elif plain := next((each for each in ("Roll", "Take", "Done") if each in labels), None):
                await self.click(member, board, plain)
            elif not moves(board):
                await self.done(member.choose(board, board.menus[0].options[0].value))
            else:
                await self.click(member, board, self.rng.choice(moves(board)))

    async def under_way(self, players=None, **options):
        """Each player has made a play, and the first is to play 2-1."""
        first, second = players or (self.alice, self.bob)
        challenge = await self.begin(61, 31, players=players, **{"cube": False} | options)
        await self.command(first, "move", play="13/7 8/7")
        await self.command(second, "move", play="8/5 6/5")
        return challenge

    async def quick_win(self, winner, loser, **options):
        await self.under_way((winner, loser), **options)
        await self.command(loser, "resign", level="backgammon")
