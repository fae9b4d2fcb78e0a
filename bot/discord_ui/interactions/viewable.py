"""Which channels a person can view, by Discord's permissions as discord.py has cached them.

A channel of which the bot cannot tell is left out. So is a private thread, whose members the bot
is not told of.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import discord
from discord.abc import GuildChannel

Test = Callable[[discord.Interaction, GuildChannel], bool]


@dataclass(frozen=True, slots=True)
class Channels:
    """The IDs of the channels that pass a test, and of their active public threads.

    They are worked out only when read, which a move never does.
    """

    interaction: discord.Interaction
    test: Test

    def __iter__(self) -> Iterator[int]:
        if (guild := self.interaction.guild) is None:
            return
        passed = {
            channel.id
            for channel in guild.channels
            if _is_known(channel) and self.test(self.interaction, channel)
        }
        yield from passed
        yield from (each.id for each in guild.threads if public_parent_id(each) in passed)


def public_parent_id(channel: object) -> int | None:
    """Returns the ID of the channel above a public thread, and None for anything else."""
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return None


def by_caller(interaction: discord.Interaction, channel: GuildChannel) -> bool:
    member = interaction.user
    return isinstance(member, discord.Member) and channel.permissions_for(member).view_channel


def by_all_here(interaction: discord.Interaction, channel: GuildChannel) -> bool:
    """Whether it is open to everyone, or no stricter with any role or person than this one is."""
    everyone, there = channel.guild.default_role, _view_overwrites(channel)
    if channel.permissions_for(everyone).view_channel and -1 not in there.values():
        return True
    current = interaction.channel
    current = current.parent if isinstance(current, discord.Thread) else current
    if not isinstance(current, GuildChannel) or not _is_known(current):
        return False
    here = _view_overwrites(current)
    return all(there.get(target, 0) >= here.get(target, 0) for target in {*here, *there})


def _view_overwrites(channel: GuildChannel) -> dict[int, int]:
    """For each role or person but the bot: 1 if they are let in, and -1 if they are kept out."""
    guild = channel.guild
    own = (guild.me.id, guild.self_role and guild.self_role.id)
    return {
        target.id: 1 if overwrite.view_channel else -1
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel is not None and target.id not in own
    }


def _is_known(channel: GuildChannel) -> bool:
    """A channel that the bot cannot view arrives obfuscated, with an overwrite that is made up.

    discord.py drops the flag that says so, but that overwrite keeps the bot out too.
    """
    guild = channel.guild
    return not guild.unavailable and channel.permissions_for(guild.me).view_channel
