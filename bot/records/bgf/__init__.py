"""BGBlitz's `.bgf`: a line of JSON, then the match as compressed binary JSON."""
