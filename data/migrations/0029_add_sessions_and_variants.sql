-- A match may be a session, be played as Nackgammon, or begin at a set position.

ALTER TABLE matches ADD COLUMN variant TEXT NOT NULL DEFAULT 'backgammon';
ALTER TABLE matches ADD COLUMN session TEXT;
-- This is a GNU Backgammon ID, with the challenger on roll.
ALTER TABLE matches ADD COLUMN position TEXT;

ALTER TABLE tournaments ADD COLUMN variant TEXT NOT NULL DEFAULT 'backgammon';
