import asyncio

import discord
import pytest

from .attachments import Upload
from .channels import VOICE
from .errors import Impossible
from .permissions import MANAGE_EVENTS


async def test_roles_and_permissions_come_with_an_interaction(table):
    role = table.guild.role("Organisers", MANAGE_EVENTS)
    table.alice.give(role)
    _, seen = await table.move()
    assert seen.user.get_role(role.id).name == "Organisers"
    assert seen.permissions.manage_events and not seen.permissions.manage_guild
    await role.delete()
    _, seen = await table.move()
    assert seen.user.get_role(role.id) is None and not seen.permissions.manage_events

    carol = table.guild.member("Carol", manage_events=True)
    await carol.command(table.channel, "move", play="13/7", wait=False)
    assert (await table.client.take()).permissions.manage_events


async def test_role_channel_and_file_options(table):
    given = []

    @table.client.tree.command(description="Set up")
    async def setup(
        interaction, role: discord.Role, where: discord.TextChannel, file: discord.Attachment
    ):
        given.append((role.id, where.id, await file.read()))
        await interaction.response.send_message("done")

    await table.client.tree.sync()
    options = {"where": table.channel, "file": Upload("a.csv", b"a")}
    for role in (table.guild.role("Club"), table.guild.everyone):
        await table.alice.command(table.channel, "setup", role=role, **options)
        assert given.pop() == (role.id, table.channel.id, b"a")
    options["where"] = table.guild.channel(kind=VOICE)
    with pytest.raises(Impossible, match="type 2"):
        await table.alice.command(table.channel, "setup", role=role, **options)


async def test_only_a_message_command_shows_the_bot_what_a_person_wrote(table):
    targets = asyncio.Queue()

    @table.client.tree.context_menu(name="Review this")
    async def review(interaction, message: discord.Message):
        targets.put_nowait(message)
        await interaction.response.send_message("done")

    await table.client.tree.sync()
    posted = table.bob.post(table.channel, "my match", Upload("a.mat", b"record"))
    await table.alice.message_command(posted, "Review this")
    target = targets.get_nowait()
    assert (target.author.id, target.content) == (table.bob.id, "my match")
    assert await target.attachments[0].read() == b"record"
    with pytest.raises(Impossible):
        await table.alice.message_command(posted, "move")

    fetched = await table.outlet.fetch_message(posted.id)
    assert (fetched.content, fetched.attachments) == ("", [])
    await table.refused(fetched.edit(content="mine"), 50005, "another")
    await table.refused(fetched.delete(), 50013)


async def test_history_pages(table):
    sent = [await table.outlet.send(str(n)) for n in range(5)]

    async def read(**options):
        return "".join([each.content async for each in table.outlet.history(**options)])

    assert await read(limit=2) == "43"
    assert await read(limit=2, before=sent[3]) == "21"
    assert await read(limit=2, after=sent[0]) == "12"
    assert await read(limit=3, around=sent[2]) == "321"
