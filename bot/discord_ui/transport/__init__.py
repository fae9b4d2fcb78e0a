"""Requests to Discord: replies, posts, threads, and the allowance that they share."""
