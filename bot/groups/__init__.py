"""The rules of playing in a group. Pure: they are told the time, and store nothing."""
