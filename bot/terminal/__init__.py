"""The terminal front end: the same use cases and storage, with no token."""
