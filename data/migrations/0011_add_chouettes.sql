-- A chouette is a group table, and each of its games is a match. These hold the finished games.

CREATE TABLE chouette_games (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    group_id INTEGER NOT NULL REFERENCES group_tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- The stakes as they ended, as JSON.
    stakes TEXT NOT NULL,
    -- The hash of the next game's dice secret, which this game's last board goes on showing.
    next_commitment TEXT NOT NULL,
    UNIQUE (group_id, number)
);

-- The box has no one cube, and so NULL.
CREATE TABLE chouette_scores (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES chouette_games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    role TEXT NOT NULL,
    cube INTEGER,
    points INTEGER NOT NULL,
    UNIQUE (match_id, player_id)
);
CREATE INDEX chouette_scores_of_player ON chouette_scores (player_id);
