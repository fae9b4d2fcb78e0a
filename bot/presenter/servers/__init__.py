"""Settings, and questions about a server's data."""
