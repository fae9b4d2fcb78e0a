-- Neither /forget nor a restored backup is to be a way round the rules.

-- A rule that still binds someone who has been forgotten. `hash` is the HMAC-SHA256 of their user ID
-- under this row's own `key`, so two rows cannot be told to be the same person's. The row is deleted
-- when the rule ends: at `ends_at`, or with the puzzle, event or team game that it names.
CREATE TABLE traces (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    key BLOB NOT NULL,
    hash BLOB NOT NULL,
    ends_at REAL,
    puzzle_id INTEGER REFERENCES puzzles ON DELETE CASCADE,
    tournament_id INTEGER REFERENCES tournaments ON DELETE CASCADE,
    group_id INTEGER REFERENCES group_tables ON DELETE CASCADE,
    -- Their side in that team game.
    seat INTEGER
);
CREATE INDEX traces_of_server ON traces (server_id);

-- As JSON: each dice secret that a restore gave the match, in hexadecimal after the number of its
-- first roll. announced_in is the message that told the table of the last one.
ALTER TABLE matches ADD COLUMN later_secrets TEXT;
ALTER TABLE matches ADD COLUMN announced_in INTEGER;

-- Whether a restore replaced the secret of the table's next match.
ALTER TABLE group_tables ADD COLUMN secret_replaced INTEGER NOT NULL DEFAULT 0;
