"""The least that a discord.py client can do for `/move`: answer with a fixed 40 KB file.

With `--edit` it also makes the bot's second request, which tidies the board before.
"""

import io
import os
import sys

import discord
from discord import app_commands

from tests.fake_discord.launch import point_client_at

FILE = os.urandom(40_000)

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    max_messages=None,
)
tree = app_commands.CommandTree(client)
previous: dict[int | None, discord.Interaction] = {}


@tree.command(description="Move")
async def move(interaction: discord.Interaction, play: str) -> None:
    file = discord.File(io.BytesIO(FILE), "board.png")
    await interaction.response.send_message(play, file=file)
    if "--edit" in sys.argv:
        before = previous.get(interaction.channel_id)
        previous[interaction.channel_id] = interaction
        if before:
            await before.edit_original_response(content=play, attachments=[])


@client.event
async def setup_hook() -> None:
    await tree.sync()


if __name__ == "__main__":
    point_client_at(sys.argv[1])
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
