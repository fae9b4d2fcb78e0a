"""Everything that comes due with time: one table of jobs, and one runner."""
