"""Plays as people type them."""
