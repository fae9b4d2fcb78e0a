-- A person may ask to be pinged for open challenges, and a live challenge may wait for Ready.

ALTER TABLE players ADD COLUMN call_me INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN called_at REAL;
CREATE INDEX players_to_call ON players (server_id) WHERE call_me;

-- This is when a live challenge was accepted, if its challenger was away and had to press Ready.
ALTER TABLE matches ADD COLUMN accepted_at REAL;
