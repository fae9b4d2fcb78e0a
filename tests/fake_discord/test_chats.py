import discord
import pytest
from discord import app_commands

from .errors import Impossible


@pytest.fixture
async def table(table):
    """Alice has installed the app, and /move is offered everywhere."""
    move = table.client.tree.get_command("move")
    move.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    await table.client.tree.sync()
    table.alice.install()
    table.channel = table.fake.chat(table.alice, table.bob)
    return table


async def test_only_an_installer_has_commands_in_a_chat_but_anyone_there_can_tap(table):
    for member, name, options in (table.bob, "move", {"play": "x"}), (table.alice, "challenge", {}):
        with pytest.raises(Impossible, match="not offered"):
            await member.command(table.channel, name, **options)
    reply, seen = await table.move()
    assert seen.guild_id is None and seen.context.private_channel
    assert seen.app_permissions.attach_files and not seen.app_permissions.send_messages
    view = discord.ui.View().add_item(discord.ui.Button(label="Go"))
    await seen.response.send_message(view=view)
    await table.bob.click(reply.message, "Go", wait=False)
    tap = await table.client.take()
    assert (tap.user.id, tap._integration_owners) == (table.bob.id, {1: table.alice.id})


async def test_a_chat_takes_five_follow_ups_and_no_post(table):
    _, seen = await table.move()
    await seen.response.send_message("first")
    for _ in range(5):
        await (await seen.followup.send("more")).edit(content="edits are free")
    await table.refused(seen.followup.send("sixth"), 40094, "follow-ups")
    await table.refused(seen.channel.send("hi"), 50001, "chat")


@pytest.mark.parametrize("allowed", [True, False])
async def test_a_server_that_lacks_the_app_may_keep_its_replies_private(table, allowed):
    guild = table.fake.guild(has_app=False)
    table.alice, table.channel = guild.member("Alice", same_as=table.alice), guild.channel()
    table.alice.may_use_external_apps = allowed
    reply, seen = await table.move()
    assert seen.guild_id == guild.id and not seen.is_guild_integration()
    await seen.response.send_message("board")
    assert reply.message.ephemeral != allowed


async def test_user_installs_can_be_off_in_the_portal(table):
    assert (await table.client.application_info()).user_integration_config
    table.fake.user_installs = False
    assert (await table.client.application_info()).user_integration_config is None
    await table.refused(table.client.tree.sync(), 50035, "user installs")
