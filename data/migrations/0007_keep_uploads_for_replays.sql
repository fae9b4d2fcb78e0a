-- The moves of an uploaded record, for as long as its review is kept, so that it can be replayed.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The same as its review's.
    key TEXT NOT NULL UNIQUE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    uploader_id INTEGER NOT NULL REFERENCES players,
    expires_at REAL NOT NULL,
    -- As JSON: the two names, the match before its first game, its events (one a line), and its remarks.
    names TEXT NOT NULL,
    start TEXT NOT NULL,
    events TEXT NOT NULL,
    remarks TEXT NOT NULL
);
CREATE INDEX uploads_of_server ON uploads (server_id);
CREATE INDEX uploads_of_uploader ON uploads (uploader_id);
CREATE INDEX uploads_expiring ON uploads (expires_at);
