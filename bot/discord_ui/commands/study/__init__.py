"""Learning from the engine."""
