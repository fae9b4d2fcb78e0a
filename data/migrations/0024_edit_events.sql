-- An event can be edited without changing those that repeat it. They then follow next_plan, which
-- is JSON. While it is NULL, they are like this one.
ALTER TABLE tournaments ADD COLUMN next_plan TEXT;

-- A monthly event now keeps its weekday. Those that exist were promised their date.
ALTER TABLE tournaments ADD COLUMN keeps_date INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET keeps_date = 1 WHERE repeat = 'monthly';

-- The length with which a match opened, once its event's length has been edited.
ALTER TABLE fixtures ADD COLUMN kept_length INTEGER;
