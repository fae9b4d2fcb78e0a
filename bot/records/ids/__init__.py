"""One position as text: the IDs of other programs."""
