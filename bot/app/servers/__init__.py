"""A server as a whole: its settings, its people, and whether the bot is in it."""
