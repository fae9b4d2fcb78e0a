"""Asking players about their own past mistakes."""
