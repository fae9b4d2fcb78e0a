"""What touches every subject at once: forgetting, moderation, downtime and removed servers."""
