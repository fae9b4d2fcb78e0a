"""Pairings, brackets and standings, from entrants and results. Nothing here reads or writes."""
