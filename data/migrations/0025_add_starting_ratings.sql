-- A club can bring its ratings with it, and a season can begin with the last one's.

-- Where a person's season begins, if not at 1500. A season's standings are rebuilt from these and
-- its results, so a row stays when its person is forgotten.
CREATE TABLE starting_ratings (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    season INTEGER NOT NULL,
    rating REAL NOT NULL,
    experience INTEGER NOT NULL,
    PRIMARY KEY (player_id, season)
) WITHOUT ROWID;

-- An imported rating for someone whom the bot has not met, who is named by Discord ID, by username
-- in lower case, or by both.
CREATE TABLE waiting_ratings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER,
    username TEXT,
    rating REAL NOT NULL,
    experience INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    UNIQUE (user_id, server_id),
    UNIQUE (username, server_id)
);
CREATE INDEX waiting_ratings_of_server ON waiting_ratings (server_id, expires_at);
