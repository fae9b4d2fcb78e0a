-- People can enter an event after its draw or come back to it, a short field is waited for, and an
-- organiser can end an event early.

-- `late` is 1 for whoever was not in the draw. `seat` is where they were let into a bracket.
ALTER TABLE entrants ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN seat INTEGER;
UPDATE entrants SET late = 1 WHERE first_round > 1;

-- This is 1 for a forfeit that came from a withdrawal, which a return reopens.
ALTER TABLE fixtures ADD COLUMN by_withdrawal INTEGER NOT NULL DEFAULT 0;

-- An event that is short of players at its start waits for more until `held_until`.
ALTER TABLE tournaments ADD COLUMN held_until REAL;
ALTER TABLE tournaments ADD COLUMN ended_early INTEGER NOT NULL DEFAULT 0;
