"""Which channels a person can view, by Discord's permissions as discord.py has cached them.

A channel of which the bot cannot tell is left out. So is a private thread, whose members the bot
is not told of.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

import discord
from discord.abc import GuildChannel

from bot.discord_ui.transport.poster import is_obfuscated

_VIEW = discord.Permissions(view_channel=True).value

Choice = Callable[[discord.Interaction, discord.Guild], list[GuildChannel]]


@dataclass(frozen=True, slots=True)
class Channels:
    """The IDs of the channels that `choose` gives, and of their active public threads.

    They are worked out only when read, which a move never does.
    """

    interaction: discord.Interaction
    choose: Choice

    def __iter__(self) -> Iterator[int]:
        guild = self.interaction.guild
        if guild and not guild.unavailable:
            yield from _with_threads(guild, self.choose(self.interaction, guild))


def _with_threads(guild: discord.Guild, channels: list[GuildChannel]) -> list[int]:
    ids = {each.id for each in channels if not is_obfuscated(each)}
    return [*ids, *(each.id for each in guild.threads if public_parent_id(each) in ids)]


def by_everyone(guild: discord.Guild) -> list[int]:
    """Returns the IDs of the channels that @everyone can view, and of their public threads."""
    role = guild.default_role
    return _with_threads(guild, [c for c in guild.channels if c.permissions_for(role).view_channel])


def public_parent_id(channel: object) -> int | None:
    """Returns the ID of the channel above a public thread, and None for anything else."""
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return None


def by_caller(interaction: discord.Interaction, guild: discord.Guild) -> list[GuildChannel]:
    if not isinstance(member := interaction.user, discord.Member):
        return []
    return [each for each in guild.channels if each.permissions_for(member).view_channel]


def by_all_here(interaction: discord.Interaction, guild: discord.Guild) -> list[GuildChannel]:
    """Those that are open to everyone, or no stricter with any role or person than this one is."""
    the_bot = (guild.me.id, guild.self_role and guild.self_role.id)
    current, here = interaction.channel, None
    current = current.parent if isinstance(current, discord.Thread) else current
    if isinstance(current, GuildChannel) and not is_obfuscated(current):
        here = _view_overwrites(current, but=the_bot)

    def admits_all_here(channel: GuildChannel) -> bool:
        there = _view_overwrites(channel, but=the_bot)
        if -1 not in there.values() and channel.permissions_for(guild.default_role).view_channel:
            return True
        return here is not None and all(there.get(n, 0) >= here.get(n, 0) for n in {*here, *there})

    return list(filter(admits_all_here, guild.channels))


def _view_overwrites(channel: GuildChannel, but: Container[object]) -> dict[int, int]:
    """By the ID of a role or a person: 1 if they are let in, and -1 if they are kept out."""
    # The public `overwrites` unpacks every permission, which would stall a large server's games.
    return {
        each.id: 1 if each.allow & _VIEW else -1
        for each in channel._overwrites
        if (each.allow | each.deny) & _VIEW and each.id not in but
    }
