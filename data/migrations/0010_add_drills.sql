-- A player's own mistakes, to be asked again. Each is copied from its review, because a review that
-- is redone numbers its decisions afresh. AUTOINCREMENT, since buttons hold the ID.
CREATE TABLE drills (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    -- The same for a decision that was met twice, which is one drill.
    key TEXT NOT NULL,
    loss REAL NOT NULL,
    -- How often it has been answered. A button holds this too, so that an answer counts once.
    answers INTEGER NOT NULL DEFAULT 0,
    -- NULL until it is first answered, and due meanwhile.
    due_at REAL,
    -- Whether it is the one that a typed answer is for.
    asked INTEGER NOT NULL DEFAULT 0,
    -- As JSON: the scheduler's state, and the decision.
    memory TEXT,
    body TEXT NOT NULL,
    UNIQUE (player_id, key)
);
CREATE INDEX drills_due ON drills (player_id, due_at, loss, match_id);
CREATE INDEX drills_of_match ON drills (match_id);
CREATE UNIQUE INDEX drills_asked ON drills (player_id) WHERE asked;

-- The reviewed matches whose mistakes have been copied for a player.
CREATE TABLE drill_sources (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;
CREATE INDEX drill_sources_of_player ON drill_sources (player_id);
