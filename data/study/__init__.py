"""Reviews, uploads, drills and puzzles."""
