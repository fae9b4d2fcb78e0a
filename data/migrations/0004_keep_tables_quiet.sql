-- One live message for each game, pings only for who is away, and fewer taps.

-- coach is NULL until it is chosen.
ALTER TABLE players ADD COLUMN auto_roll INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN coach INTEGER;

-- When to post the board afresh with a ping, unless the player to act has touched their turn.
ALTER TABLE matches ADD COLUMN call_at REAL;

-- What each side has switched on for the current game, as JSON; NULL for nothing.
ALTER TABLE matches ADD COLUMN switches TEXT;

-- A practice game's language. With NULL, a match is in its server's.
ALTER TABLE matches ADD COLUMN language TEXT;

-- For a match with a thread of its own: the message in the parent channel that shows its result.
ALTER TABLE matches ADD COLUMN parent_channel_id INTEGER;
ALTER TABLE matches ADD COLUMN parent_message_id INTEGER;

-- Two meanings change, with no change to a table. An empty servers.language is one that nobody has
-- chosen yet. A row of old_boards is now a message to delete, unless it is a challenge or a game
-- ended on it.
