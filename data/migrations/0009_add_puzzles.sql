-- The daily puzzle. A server has a schedule once anyone there has asked for a puzzle, so that no
-- engine time is spent on the others.
CREATE TABLE puzzle_schedules (
    id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER,
    -- When the puzzle changes, in minutes after midnight in the server's zone.
    minute INTEGER NOT NULL DEFAULT 0,
    -- NULL while nothing is to be posted.
    post_at REAL,
    -- Whether post_at is another try at a post that is overdue.
    late INTEGER NOT NULL DEFAULT 0,
    -- Set while the next puzzle is still to be found.
    prepare_at REAL
);
CREATE INDEX puzzles_to_post ON puzzle_schedules (post_at) WHERE post_at IS NOT NULL;
CREATE INDEX puzzles_to_prepare ON puzzle_schedules (prepare_at) WHERE prepare_at IS NOT NULL;

-- AUTOINCREMENT, so that a button never names a newer puzzle than the one it was made for.
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- The position, whichever side is to move. None repeats.
    key TEXT NOT NULL,
    -- As JSON: the match, and every legal answer, best first.
    body TEXT NOT NULL,
    -- The match in which this was a mistake. NULL for one from the engine's own play.
    match_id INTEGER REFERENCES matches ON DELETE SET NULL,

    -- These three are NULL while it is only prepared. The day is local, such as 2027-01-15.
    number INTEGER,
    day TEXT,
    ends_at REAL,
    -- Whether a streak carries over from the puzzle before.
    follows INTEGER NOT NULL DEFAULT 0,
    posted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (server_id, key),
    UNIQUE (server_id, number),
    UNIQUE (server_id, day)
);
CREATE INDEX puzzles_of_position ON puzzles (key, ends_at);
CREATE INDEX puzzles_ending ON puzzles (server_id, ends_at);
CREATE INDEX puzzles_of_match ON puzzles (match_id) WHERE match_id IS NOT NULL;

CREATE TABLE puzzle_answers (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    -- Among the puzzle's answers, from 0 for the best.
    place INTEGER NOT NULL,
    points INTEGER NOT NULL,
    -- Days in a row, this one included.
    streak INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, player_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_answers_of_player ON puzzle_answers (player_id);

-- Whether the engine has been asked if this mistake makes a puzzle.
ALTER TABLE review_decisions ADD COLUMN tried_as_puzzle INTEGER NOT NULL DEFAULT 0;
