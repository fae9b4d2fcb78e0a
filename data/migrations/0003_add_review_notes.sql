-- A review that a crash cut off showed "Reviewing…" for ever. Each such message now has a row for
-- as long as it shows, with the interaction's token, which can edit it until expires_at.
CREATE TABLE review_notes (
    -- The message's.
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- NULL for an onlooker who is not stored.
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    application_id INTEGER NOT NULL,
    token TEXT NOT NULL,
    language TEXT NOT NULL,
    expires_at REAL NOT NULL,
    retry_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX review_notes_of_server ON review_notes (server_id);
CREATE INDEX review_notes_of_player ON review_notes (player_id);
