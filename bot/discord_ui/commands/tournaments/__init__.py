"""`/tournament`, and the buttons of its events."""
