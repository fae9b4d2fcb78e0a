"""Team games, in which each side's decisions are put to a vote."""
