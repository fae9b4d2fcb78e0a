"""Matches, group tables and tournaments."""
