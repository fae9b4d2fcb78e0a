"""Servers, their people, and their results and standings."""
