"""A role that a server's admins made."""

from .snowflakes import snowflake


class Role:
    def __init__(self, guild, role_id, name, permissions):
        self.guild = guild
        self.id = role_id
        self.name = name
        self.permissions = permissions
        self.mention = f"<@&{self.id}>"

    def __repr__(self):
        return f"<Role {self.name}>"

    async def delete(self):
        self.guild.roles.remove(self)
        gone = {"guild_id": str(self.guild.id), "role_id": str(self.id)}
        await self.guild.announce("GUILD_ROLE_DELETE", gone)

    def payload(self):
        return {"id": str(self.id), "name": self.name, "permissions": str(self.permissions)}


def new_role_id(guild):
    """The ID after the server's belongs to the bot's own role."""
    return next(each for each in iter(snowflake, None) if each != guild.id + 1)
