"""A chouette: the stakes around one game of checkers that has no cube of its own."""
