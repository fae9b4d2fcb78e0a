import discord
import pytest

from .conftest import Puppet, connected
from .server import FakeDiscord


@pytest.fixture
async def fake():
    async with FakeDiscord(shards=2) as fake:
        fake.point_client_here()
        yield fake


async def test_a_wrong_token_is_refused(fake):
    async with Puppet() as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("wrong")


async def test_a_privileged_intent_is_refused(fake):
    async with Puppet(discord.Intents(guilds=True, members=True)) as client:
        with pytest.raises(discord.PrivilegedIntentsRequired):
            await client.start(fake.token)
    assert "privileged intent" in fake.violations[0]


async def test_each_shard_hears_only_its_own_servers(fake):
    guilds = [fake.guild(shard) for shard in (0, 1)]
    async with connected(fake) as client:
        assert [client.get_guild(guild.id).shard_id for guild in guilds] == [0, 1]
        await client.get_shard(0).disconnect()
        for guild in guilds:
            await guild.member("Alice").command(guild.channel(), "challenge", wait=False)
        assert (await client.take()).guild_id == guilds[1].id
        assert client.inbox.empty()


async def test_the_world_outlives_a_client(fake):
    kept, left = fake.guild(), fake.guild()
    channel = kept.channel()
    async with connected(fake) as client:
        sent = await client.get_channel(channel.id).send("before")
    await left.remove_bot()
    async with connected(fake) as client:
        assert [guild.id for guild in client.guilds] == [kept.id]
        assert (await client.get_channel(channel.id).fetch_message(sent.id)).content == "before"
    assert (fake.command_puts, fake.violations) == (1, [])


async def test_a_resume_replays_what_was_missed(table):
    await table.fake.ready()
    await table.fake.drop_gateway()
    reply, seen = await table.move()
    assert seen.id == reply.id
    assert (table.fake.gateway.identifies, table.fake.gateway.resumes) == (1, 1)


async def test_a_lost_session_loses_its_events(table):
    await table.fake.drop_gateway(resumable=False)
    await table.alice.command(table.channel, "challenge", wait=False)
    await table.fake.ready()
    reply, seen = await table.move()
    assert seen.id == reply.id
    assert (table.fake.gateway.identifies, table.fake.gateway.resumes) == (2, 0)
