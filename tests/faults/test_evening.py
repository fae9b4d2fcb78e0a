"""A club's evening with every usual mishap, through a kill, as its channel and threads show it."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing

from data.storage import schema
from tests.fake_discord.server import FakeDiscord
from tests.faults.process import restarted_after_each_kill
from tests.faults.tournaments import cards_in

NAMES = ["Ana", "Brais", "Carla", "Dev", "Elif", "Femi", "Greta", "Hugo", "Iria", "Jun", "Kofi"]


class KillingDiscord(FakeDiscord):
    """Kills the bot when it has posted the correction, before it hears that it has."""

    def record(self, request):
        is_posted = request.method == "POST" and request.path.endswith("/messages")
        if is_posted and "if that is a mistake" in str(request.json) and not self.bot.kills:
            self.bot.kill()
        super().record(request)


class Evening:
    def __init__(self, fake, db):
        guild = fake.guild()
        self.fake, self.db, self.channel, self.skipped = fake, db, guild.channel(), 0
        self.organiser = guild.member("Olga", manage_server=True)
        self.people = {name: guild.member(name) for name in [*NAMES, "Lena"]}

    def said(self, words):
        return [message for message in self.channel.ever if words in message.text]

    def sides(self, thread):
        """Returns its players, in the order in which they joined."""
        return [each for name, each in self.people.items() if name in thread.name.split()]

    def waiting(self):
        """Returns the threads whose match has yet to begin, by their players' names."""
        return {
            " ".join(each.name for each in self.sides(thread)): thread
            for thread in filter(cards_in, self.channel.threads)
            if "Ready" in [button.label for button in cards_in(thread)[-1].buttons]
        }

    def pings(self):
        names = {each.id: each.name for each in (self.organiser, *self.people.values())}
        places = self.channel, *self.channel.threads
        return Counter(names[n] for place in places for each in place.ever for n in each.pinged)

    async def quiet(self):
        """Waits until no job is due. The event's card may lag."""
        due = "SELECT 1 FROM jobs WHERE due_at <= ? AND kind NOT LIKE '%event card%'"
        while self.db.execute(due, [time.time() + self.skipped + 1]).fetchall():  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def later(self, seconds):
        self.skipped += seconds
        self.fake.bot.move_clock(seconds)
        await self.quiet()

    async def ask(self, step):
        answer = await (await step).shown(30)
        await self.quiet()
        return answer

    async def organise(self, command, **options):
        return await self.ask(
            self.organiser.command(self.channel, f"tournament {command}", **options)
        )

    async def play(self, thread):
        """Both press Ready, and the later to have joined concedes."""
        winner, loser = self.sides(thread)
        for player in (winner, loser):
            await player.click(cards_in(thread)[-1], "Ready")
        await self.fake.until(lambda: any(each.attachments for each in thread.messages), 30)
        question = await (await loser.command(thread, "resign", level="match")).shown(30)
        await loser.click(question, question.buttons[-2])
        await self.fake.until(lambda: " won" in cards_in(thread)[-1].text, 30)

    async def play_all(self, *pairs):
        await asyncio.gather(*(self.play(self.waiting()[each]) for each in pairs))
        await self.quiet()

    async def play_on(self, but=None):
        while pairs := self.waiting().keys() - {but}:
            await self.play_all(*pairs)

    async def begin(self):
        self.card = await self.organise("create", name="Friday Cup", start="in 20 minutes")
        # Known lots make the same draw each time.
        with self.db:
            self.db.execute("UPDATE tournaments SET secret = ?", [bytes(32)])
        for name in NAMES:
            await self.people[name].click(self.card, "Join")
        await self.later(6 * 60)
        [call] = self.said("keep your place")
        for name in NAMES:
            await self.people[name].click(call, "Check in")
        await self.later(15 * 60)


async def run(evening):
    fake, people = evening.fake, evening.people
    await evening.begin()

    # Lena comes late, and takes Ana's bye.
    assert "You are in" in (await evening.ask(people["Lena"].click(evening.card, "Join"))).text
    await evening.play_all("Ana Lena", "Carla Jun", "Elif Hugo", "Iria Kofi")

    # It was Jun who won. That calls off two matches, and the bot is killed as it says so.
    question = await evening.organise("result", winner=people["Jun"], loser=people["Carla"])
    await evening.organiser.click(question, "Confirm", wait=False)
    await fake.until(lambda: fake.bot.starts == 2, 30)
    await fake.ready(60)
    await evening.quiet()
    assert {"Ana Jun", "Carla Lena"} <= evening.waiting().keys()
    await evening.play_on(but="Femi Greta")

    # Greta does not show, and is brought back before Femi's next match begins.
    missed = evening.waiting()["Femi Greta"]
    await people["Femi"].click(cards_in(missed)[-1], "Ready")
    while not evening.said("you did not press"):
        await evening.later(4 * 60)
    assert "Brais Femi" in evening.waiting()
    await evening.organise("add", player=people["Greta"])
    assert evening.waiting() == {"Femi Greta": missed}
    await evening.play_all("Femi Greta")

    # Femi has to go, with a match open.
    question = await evening.ask(people["Femi"].click(evening.card, "Leave"))
    await evening.ask(people["Femi"].click(question, "Leave"))
    await evening.play_on()
    await evening.later(60)
    await fake.until(lambda: "Finished" in evening.card.text, 30)


async def test_an_evening_of_eleven_with_every_mishap_and_a_kill(tmp_path):
    path = tmp_path / "games.db"
    schema.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        async with KillingDiscord() as fake:
            evening = Evening(fake, db)
            async with restarted_after_each_kill(fake, path, 180, "moves_are_time_passing"):
                await run(evening)

    # Besides the check-in, each is pinged once for each match that they are called to.
    expected = Counter(NAMES)
    expected.update(each.name for t in evening.channel.threads for each in evening.sides(t))
    expected.update(["Carla", "Ana", "Jun", "Lena"])  # The correction, and what it calls off.
    expected.update(["Greta", "Greta"])  # The second call, and the forfeit.
    expected.update(["Brais", "Femi", "Elif", "Jun"])  # The return calls off two matches.
    expected.update(["Femi", "Greta"])  # Their match is on again, in its old thread.
    expected.update(["Brais"])  # The opponent has left.
    assert evening.pings() == expected
    assert len(evening.channel.threads) == 23

    # The channel has each piece of news once, and a cause before its effect.
    news = [
        "Finished",
        "keep your place",
        "has begun, with 11 players",
        "**Olga** ruled that **Jun** beats **Carla**",
        "called off",
        "you did not press",
        "brought **Greta** back",
        "called off",
        "an opponent of yours is out",
        "🏆 **Ana** has won",
        "Champion: **Ana**",
    ]
    for words, message in zip(news, evening.channel.messages, strict=True):
        assert words in message.text
