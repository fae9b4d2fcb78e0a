-- Signing in to the live board. A visitor is someone who has done so, with what Discord last said
-- of them, since the bot is not told who has left a server or lost sight of a channel.
CREATE TABLE visitors (
    player_id INTEGER PRIMARY KEY REFERENCES players (id),
    heard_at REAL NOT NULL,  -- When they last used the bot in this server from Discord.
    channels TEXT NOT NULL   -- A JSON list of the channels that they could view then.
) STRICT;

-- One row for each browser. The cookie itself is never stored.
CREATE TABLE sign_ins (
    player_id INTEGER NOT NULL REFERENCES visitors (player_id) ON DELETE CASCADE,
    hash BLOB NOT NULL,
    PRIMARY KEY (hash, player_id)
) STRICT;
CREATE INDEX sign_ins_by_player ON sign_ins (player_id);

-- The tables whose More a visitor has pressed, which they see even in a private thread.
CREATE TABLE visited_tables (
    player_id INTEGER NOT NULL REFERENCES visitors (player_id) ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,  -- Where it was then. They do not follow it to another channel.
    PRIMARY KEY (player_id, match_id)
) STRICT;
CREATE INDEX visited_tables_by_match ON visited_tables (match_id);
