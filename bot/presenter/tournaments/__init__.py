"""The messages of a tournament."""
