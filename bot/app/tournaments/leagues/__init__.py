"""What a league has beyond other events: its divisions, and its season."""
