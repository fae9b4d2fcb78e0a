"""Times, durations and time zones as people type them, and when an event comes round again."""
