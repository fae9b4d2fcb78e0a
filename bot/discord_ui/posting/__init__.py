"""Putting messages in channels."""
