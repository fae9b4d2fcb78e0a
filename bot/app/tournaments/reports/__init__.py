"""Matches that were played elsewhere, which one player reports and the other confirms."""
