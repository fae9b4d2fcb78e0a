"""Keeps each table's one message up to date."""
