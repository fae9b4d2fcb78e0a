"""Sends boards and the outbox's messages to their channels."""
