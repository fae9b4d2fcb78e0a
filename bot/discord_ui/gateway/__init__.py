"""The connection to Discord, its events, and the work that no request is waiting for."""
