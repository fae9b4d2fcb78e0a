"""The messages of team games and chouettes."""
