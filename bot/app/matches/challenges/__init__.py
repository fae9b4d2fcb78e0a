"""From a challenge to the opening roll."""
