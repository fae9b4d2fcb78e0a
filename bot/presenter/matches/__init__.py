"""The messages of a match, from its challenge to its result."""
