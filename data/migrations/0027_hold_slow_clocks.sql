-- A holiday, an organiser's extension and a pause each hold a player's slow clock until a time.

ALTER TABLE players ADD COLUMN holiday_until REAL NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN extended_until REAL NOT NULL DEFAULT 0;

-- Each day of holiday that has been taken or booked, and the year whose allowance it comes from.
CREATE TABLE holiday_days (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    starts_at REAL NOT NULL,
    year INTEGER NOT NULL
);
CREATE INDEX holiday_days_of_player ON holiday_days (player_id);

-- The days that a forgotten person had used of one year's allowance.
ALTER TABLE traces ADD COLUMN holiday_year INTEGER;
ALTER TABLE traces ADD COLUMN holiday_days INTEGER;

-- A side is not timed before its held_until, which is the latest end of anything that holds it.
-- idle_used is how long the match had lain untouched before the mover's hold. At redraw_at the
-- board is to be redrawn, because a hold has begun or ended.
ALTER TABLE matches ADD COLUMN challenger_held_until REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN opponent_held_until REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN idle_used REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN redraw_at REAL;

-- 1e10 stands for "until the event is resumed".
UPDATE matches SET challenger_held_until = 1e10, opponent_held_until = 1e10
WHERE status = 'playing' AND id IN (
    SELECT match_id FROM fixtures JOIN tournaments t ON t.id = tournament_id
    WHERE t.status = 'paused' AND NOT undone
);
