"""A backgammon bot for Discord."""
