"""A match between two sides, from its challenge to its record."""
