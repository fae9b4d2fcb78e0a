"""The least that a discord.py client can do for `/move`: answer with a fixed 40 KB file.

With `--edit` it also makes the bot's second request, which tidies the board before. With
`--bodies` both requests carry what the bot's do: an average turn's text, alt text and buttons.
"""

import io
import os
import sys

import discord
from discord import app_commands

from tests.fake_discord.launch import point_client_at

FILE = os.urandom(40_000)
# A turn starts with 6.5 steps on average, above a fixed row of four.
BUTTONS = 10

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
    if "--bodies" in sys.argv:
        file.description, view = "x" * 350, discord.ui.View(timeout=None)
        for number in range(BUTTONS):
            view.add_item(discord.ui.Button(label="13/7", custom_id=f"step:1:1:{number}"))
        view.stop()
        mentions = discord.AllowedMentions(users=[interaction.user])
        await interaction.response.send_message(
            "x" * 200, file=file, view=view, allowed_mentions=mentions
        )
    else:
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
