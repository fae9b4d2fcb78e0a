-- Tables at which many people play: team games.

-- Like the computer, each kind of team has one row in a server, and stands for a side of a match.
ALTER TABLE players ADD COLUMN team TEXT;
CREATE UNIQUE INDEX team_players ON players (server_id, team) WHERE team IS NOT NULL;

-- The kind of group table that a match is played at.
ALTER TABLE matches ADD COLUMN group_kind TEXT;

CREATE TABLE group_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    request_id INTEGER UNIQUE,
    kind TEXT NOT NULL,
    stage TEXT NOT NULL DEFAULT 'lobby',
    -- As JSON, in a form that depends on the kind.
    state TEXT NOT NULL,
    -- The dice secret of the next match to begin.
    secret BLOB NOT NULL,
    -- The lobby's. Once there is a match, its board is the table's one message.
    message_id INTEGER,
    match_id INTEGER UNIQUE REFERENCES matches ON DELETE CASCADE,

    -- When the decision numbered waiting_for was delivered, and when a further countdown began.
    waiting_for INTEGER,
    waiting_since REAL,
    countdown_since REAL,

    -- revision rises with every change. The message is next edited at show_at, and the table next
    -- looked at at due_at.
    revision INTEGER NOT NULL DEFAULT 0,
    shown_at REAL NOT NULL DEFAULT 0,
    show_at REAL,
    due_at REAL
);
CREATE UNIQUE INDEX one_group_in_a_channel ON group_tables (channel_id, kind)
    WHERE stage != 'ended';
CREATE INDEX groups_of_server ON group_tables (server_id);
CREATE INDEX groups_behind ON group_tables (show_at) WHERE show_at IS NOT NULL;
CREATE INDEX groups_due ON group_tables (due_at) WHERE due_at IS NOT NULL;

-- Someone who has left keeps their row, since they may come back only to the same side.
-- active_at is how many decisions their team had made when they last joined or voted.
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES group_tables ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    seat INTEGER NOT NULL DEFAULT 0,
    joined_game INTEGER NOT NULL DEFAULT 0,
    active_at INTEGER NOT NULL DEFAULT 0,
    has_left INTEGER NOT NULL DEFAULT 0,
    UNIQUE (group_id, player_id)
);
CREATE INDEX members_of_player ON members (player_id);

-- A changed ballot is a new row, so the IDs give the order of casting. with_aid asks for Auto-roll
-- or for the race to be finished, too.
CREATE TABLE ballots (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    choice TEXT NOT NULL,
    with_aid INTEGER NOT NULL,
    UNIQUE (match_id, seq, player_id)
);
CREATE INDEX ballots_of_player ON ballots (player_id);

-- A vote that has closed. `state` is the match as the voters saw it, until the engine has put the
-- best play in `best`. Both are NULL for a vote that was not on a play.
CREATE TABLE votes (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    chosen TEXT NOT NULL,
    state TEXT,
    best TEXT,
    PRIMARY KEY (match_id, seq)
) WITHOUT ROWID;
CREATE INDEX votes_to_judge ON votes (match_id) WHERE state IS NOT NULL;
