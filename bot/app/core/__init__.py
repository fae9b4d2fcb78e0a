"""What every subject uses: the services, callers, parties, places, settings and the clock."""
