"""The live board: a page that is a second window on the same tables."""
