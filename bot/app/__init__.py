"""The use cases. A command, a button, the terminal and the clock all make these same calls."""
