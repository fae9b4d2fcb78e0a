"""Positions that the reader is asked to solve."""
