"""The `.mat` text format, whose games and entries every other kind of record is converted to."""
