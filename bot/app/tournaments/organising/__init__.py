"""What an organiser can do. Each ruling is announced with its author."""
