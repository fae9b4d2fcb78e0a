"""Keeping a match's one live message up to date: what it shows, whom it pings, and what is left."""
