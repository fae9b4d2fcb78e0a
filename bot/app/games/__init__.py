"""A person's games taken together: finding them, which comes next, and those played locally."""
