-- Tournaments and leagues.

-- With no timezone, typed times are UTC.
ALTER TABLE servers ADD COLUMN timezone TEXT;
ALTER TABLE servers ADD COLUMN organiser_role_id INTEGER;

-- The name of the tournament that a match is played for.
ALTER TABLE matches ADD COLUMN event TEXT;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    organiser_id INTEGER NOT NULL REFERENCES players,
    request_id INTEGER UNIQUE,
    -- The event that this one repeats.
    previous_id INTEGER UNIQUE REFERENCES tournaments ON DELETE SET NULL,
    name TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open',
    -- What its lots are drawn from.
    secret BLOB NOT NULL,

    format TEXT NOT NULL,
    pace TEXT NOT NULL,
    length INTEGER NOT NULL,
    final_length INTEGER,
    rounds INTEGER,
    lives INTEGER NOT NULL,
    entry_limit INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    seeding TEXT NOT NULL,
    wait REAL,
    repeat TEXT,
    -- Repeats count from this, since starts_at moves with downtime and extensions.
    first_start REAL,

    starts_at REAL,
    checking_in INTEGER NOT NULL DEFAULT 0,
    paused_at REAL,
    ended_at REAL,
    -- While no thread can be opened: why, and when to try again.
    delay TEXT,
    retry_at REAL NOT NULL DEFAULT 0,

    -- revision rises with every change, so that work done outside a transaction can tell that it
    -- is out of date. The card is next edited at show_at, and the event next looked at at due_at.
    revision INTEGER NOT NULL DEFAULT 0,
    message_id INTEGER,
    shown_at REAL NOT NULL DEFAULT 0,
    show_at REAL,
    due_at REAL
);
CREATE INDEX tournaments_of_server ON tournaments (server_id, status);
CREATE INDEX tournaments_of_organiser ON tournaments (organiser_id);
CREATE INDEX tournaments_behind ON tournaments (show_at) WHERE show_at IS NOT NULL;
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

-- A place in an event. An organiser can hand it to another player.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    checked_in INTEGER NOT NULL DEFAULT 0,
    seed INTEGER NOT NULL DEFAULT 0,
    division INTEGER NOT NULL DEFAULT 1,
    first_round INTEGER NOT NULL DEFAULT 1,
    no_shows INTEGER NOT NULL DEFAULT 0,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    champion INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, player_id)
);
CREATE INDEX entrants_of_player ON entrants (player_id);

-- A pairing, from the draw to its result. `undone` is 1 once a ruling has taken it back.
CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    stage TEXT NOT NULL,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    first_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    second_id INTEGER REFERENCES entrants ON DELETE CASCADE,
    is_final INTEGER NOT NULL,
    secret BLOB NOT NULL,
    match_id INTEGER UNIQUE REFERENCES matches ON DELETE SET NULL,
    undone INTEGER NOT NULL DEFAULT 0,

    kind TEXT,
    winner_id INTEGER,
    first_points INTEGER NOT NULL DEFAULT 0,
    second_points INTEGER NOT NULL DEFAULT 0,

    first_ready_at REAL,
    second_ready_at REAL,
    agreed_at REAL,
    meet_by REAL,
    deadline REAL,
    organiser_asked INTEGER NOT NULL DEFAULT 0,

    -- `call` says why the card is to be posted afresh with a ping, and called_id for whom alone.
    thread_id INTEGER,
    message_id INTEGER,
    call TEXT,
    called_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 0,
    show_at REAL,
    due_at REAL
);
CREATE UNIQUE INDEX one_fixture_in_a_slot ON fixtures (tournament_id, stage, round, number)
    WHERE NOT undone;
CREATE INDEX fixtures_of_tournament ON fixtures (tournament_id);
CREATE INDEX fixtures_of_first ON fixtures (first_id);
CREATE INDEX fixtures_of_second ON fixtures (second_id);
CREATE INDEX fixtures_in_thread ON fixtures (thread_id) WHERE thread_id IS NOT NULL;
CREATE INDEX fixtures_homeless ON fixtures (tournament_id)
    WHERE thread_id IS NULL AND kind IS NULL AND NOT undone;
CREATE INDEX fixtures_behind ON fixtures (show_at) WHERE show_at IS NOT NULL;
CREATE INDEX fixtures_due ON fixtures (due_at) WHERE due_at IS NOT NULL;

-- Times that a player has offered for an appointment.
CREATE TABLE offers (
    fixture_id INTEGER NOT NULL REFERENCES fixtures ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    at INTEGER NOT NULL,
    made_at REAL NOT NULL,
    PRIMARY KEY (fixture_id, entrant_id, at)
) WITHOUT ROWID;
CREATE INDEX offers_of_entrant ON offers (entrant_id);

-- What an event's channel has yet to be told. player_ids is a JSON list.
CREATE TABLE announcements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    news TEXT NOT NULL,
    author_id INTEGER,
    player_ids TEXT NOT NULL,
    number INTEGER NOT NULL,
    due_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX announcements_of_tournament ON announcements (tournament_id);
