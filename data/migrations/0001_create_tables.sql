-- The first schema. Times are seconds since 1970, UTC. Server 0 is the terminal.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    language TEXT NOT NULL DEFAULT 'en',
    threads INTEGER NOT NULL DEFAULT 0,
    season INTEGER NOT NULL DEFAULT 1,
    removed_at REAL
);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;

-- The only table that ties a record to a person. user_id is NULL for the computer, and for
-- someone who asked to be forgotten.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    computer TEXT,
    language TEXT,
    theme TEXT NOT NULL DEFAULT 'club',
    home_left INTEGER NOT NULL DEFAULT 0,
    quick INTEGER NOT NULL DEFAULT 0,
    text_board INTEGER NOT NULL DEFAULT 0,
    UNIQUE (server_id, user_id)
);
CREATE INDEX players_of_user ON players (user_id);
CREATE UNIQUE INDEX computer_players ON players (server_id, computer) WHERE computer IS NOT NULL;

-- AUTOINCREMENT, so that a button never names a newer match than the one it was made for.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL REFERENCES players,
    opponent_id INTEGER REFERENCES players,
    status TEXT NOT NULL DEFAULT 'offered',
    length INTEGER NOT NULL,
    cube INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    clock TEXT NOT NULL,
    secret BLOB NOT NULL,
    mix TEXT NOT NULL DEFAULT '',
    request_id INTEGER UNIQUE,
    state TEXT,
    seq INTEGER NOT NULL DEFAULT 0,
    touched_at REAL NOT NULL,
    -- The position, while this is an open rated match. The engine gives no advice on it.
    live_key TEXT,
    in_opening INTEGER NOT NULL DEFAULT 0,

    -- Delivery. post_at is set while the channel is behind. parked is 1 once the channel refused
    -- for good, and 2 while the whole server is out of reach.
    -- moved_by is the seat that moved the match here, until the other has acted here too.
    shown_seq INTEGER NOT NULL DEFAULT 0,
    message_id INTEGER,
    post_at REAL,
    parked INTEGER NOT NULL DEFAULT 0,
    moved_by INTEGER,

    -- Time. clock_started is NULL while the clock is stopped. claim_seq is the moment at which
    -- a claim was last offered. The background task next looks at the match at due_at.
    clock_state TEXT,
    clock_started REAL,
    claim_seq INTEGER,
    due_at REAL
);
CREATE INDEX matches_of_server ON matches (server_id, status);
CREATE INDEX matches_of_challenger ON matches (challenger_id);
CREATE INDEX matches_of_opponent ON matches (opponent_id);
CREATE INDEX matches_live ON matches (live_key) WHERE live_key IS NOT NULL;
CREATE INDEX matches_parked ON matches (server_id) WHERE parked;
CREATE INDEX matches_behind ON matches (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;

-- One row for each player of each open match.
CREATE TABLE seats (
    channel_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (channel_id, player_id)
) WITHOUT ROWID;
CREATE INDEX seats_of_match ON seats (match_id);
CREATE INDEX seats_of_player ON seats (player_id);

-- What came of each action. request_id makes a request that arrives twice act once.
CREATE TABLE log (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    events TEXT NOT NULL,
    request_id INTEGER,
    PRIMARY KEY (match_id, seq),
    UNIQUE (match_id, request_id)
) WITHOUT ROWID;

-- Boards that a newer one has replaced, until each has shrunk to a record of the actions
-- after from_seq, up to to_seq. With from_seq 0 it is a challenge that has been answered.
CREATE TABLE old_boards (
    message_id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    from_seq INTEGER NOT NULL,
    to_seq INTEGER NOT NULL,
    due_at REAL NOT NULL
);

-- One row for each player of each decided match, in the order in which they were rated.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    opponent_id INTEGER NOT NULL REFERENCES players,
    server_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    month TEXT NOT NULL,
    stake TEXT NOT NULL,
    length INTEGER NOT NULL,
    won INTEGER NOT NULL,
    points INTEGER NOT NULL,
    gammons INTEGER NOT NULL,
    rating_before REAL,
    rating_after REAL,
    -- From the match's review, once it has one.
    equity_lost REAL,
    decisions INTEGER,
    UNIQUE (match_id, player_id)
);
CREATE INDEX results_of_player ON results (player_id, id);
CREATE INDEX results_of_pair ON results (opponent_id, player_id);
CREATE INDEX results_of_season ON results (server_id, season);

-- The leaderboards, which can always be rebuilt from results. month is '' for a whole season.
CREATE TABLE standings (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season INTEGER NOT NULL,
    month TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    rating REAL NOT NULL,
    experience INTEGER NOT NULL,
    opponents INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    points INTEGER NOT NULL,
    gammons INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    PRIMARY KEY (player_id, season, month)
) WITHOUT ROWID;
CREATE INDEX by_rating ON standings (server_id, season, month, listed, rating DESC, wins DESC);
CREATE INDEX by_wins ON standings (server_id, season, month, listed, wins DESC, rating DESC);
CREATE INDEX by_points ON standings (server_id, season, month, listed, points DESC, wins DESC);

-- How many listed players stand on each whole-number value. A rank is a sum over these few
-- rows, where counting the players above would take longer the larger the server.
CREATE TABLE tallies (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season INTEGER NOT NULL,
    month TEXT NOT NULL,
    measure TEXT NOT NULL,
    value INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (server_id, season, month, measure, value)
) WITHOUT ROWID;

-- A standing is replaced, never updated, so these two keep the tallies right.
CREATE TRIGGER standing_added AFTER INSERT ON standings WHEN new.listed BEGIN
    INSERT INTO tallies VALUES
        (new.server_id, new.season, new.month, 'rating', CAST(new.rating + 0.5 AS INTEGER), 1),
        (new.server_id, new.season, new.month, 'wins', new.wins, 1),
        (new.server_id, new.season, new.month, 'points', new.points, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER standing_removed AFTER DELETE ON standings WHEN old.listed BEGIN
    UPDATE tallies SET players = players - 1
    WHERE (server_id, season, month, measure, value)
        = (old.server_id, old.season, old.month, 'rating', CAST(old.rating + 0.5 AS INTEGER));
    UPDATE tallies SET players = players - 1
    WHERE (server_id, season, month, measure, value)
        = (old.server_id, old.season, old.month, 'wins', old.wins);
    UPDATE tallies SET players = players - 1
    WHERE (server_id, season, month, measure, value)
        = (old.server_id, old.season, old.month, 'points', old.points);
END;

-- A review of one of our matches, or of an uploaded file, which has names and expires.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    match_id INTEGER REFERENCES matches ON DELETE CASCADE,
    uploader_id INTEGER REFERENCES players,
    names TEXT,
    expires_at REAL,
    body TEXT NOT NULL
);
CREATE INDEX reviews_of_server ON reviews (server_id);
CREATE INDEX reviews_of_match ON reviews (match_id);
CREATE INDEX reviews_of_uploader ON reviews (uploader_id);
CREATE INDEX reviews_expiring ON reviews (expires_at) WHERE expires_at IS NOT NULL;

-- When each shard was last serving, so that clocks can be given the time since.
CREATE TABLE heartbeats (
    total INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (total, shard)
) WITHOUT ROWID;

-- What the process must remember between runs, such as the commands that it registered.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
