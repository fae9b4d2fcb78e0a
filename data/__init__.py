"""Storage: all the SQL. Plain rows go in and come out."""
