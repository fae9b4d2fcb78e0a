"""A board's picture, and its parts."""
