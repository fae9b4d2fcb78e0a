"""Running a tournament: entry, the draw, each match's thread, rulings and the end."""
