"""The club's page, which anyone may read without signing in."""
