-- Events count together towards a player of the year. One with no series of its own counts in
-- the series that has its name.
ALTER TABLE tournaments ADD COLUMN series TEXT;
