"""Chouettes: one against the rest, each with a cube of their own."""
