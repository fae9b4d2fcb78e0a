"""A strict Discord on loopback, for the real discord.py to talk to.

    from tests.fake_discord.server import FakeDiscord

    async with FakeDiscord() as fake:
        guild = fake.guild()
        channel, alice, bob = guild.channel(), guild.member("Alice"), guild.member("Bob")
        fake.point_client_here()
        running = asyncio.create_task(client.start(fake.token))
        await fake.ready()

        challenge = await alice.command(channel, "challenge", opponent=bob)
        await bob.click(challenge.message, "Accept")
        await fake.until(lambda: channel.messages[-1].attachments)
        assert fake.violations == []

A bot in its own process starts with `python -m tests.fake_discord.launch <fake.url> run`. That
process imports this file and has its memory measured, so this file imports nothing.
"""
