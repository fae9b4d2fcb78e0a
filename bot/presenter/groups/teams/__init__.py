"""The messages of a team game."""
