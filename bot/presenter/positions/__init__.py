"""Showing a position and offering its moves, whether or not it belongs to a match."""
