-- Each feature had alarm columns of its own, and its own way to keep a message current. They become
-- one table of jobs and one outbox. Times that people were promised stay where they are.

-- A kept card has a row for as long as it may change. Any other row is a message that is still to
-- be posted, or one that is to be rewritten or deleted, and goes once that is done.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- It is about one of these four, or else about its server.
    match_id INTEGER REFERENCES matches ON DELETE CASCADE,
    group_id INTEGER REFERENCES group_tables ON DELETE CASCADE,
    tournament_id INTEGER REFERENCES tournaments ON DELETE CASCADE,
    fixture_id INTEGER REFERENCES fixtures ON DELETE CASCADE,
    subject INTEGER AS (coalesce(match_id, group_id, tournament_id, fixture_id, server_id)),
    -- The person with whom it is erased.
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    is_kept INTEGER NOT NULL DEFAULT 0,
    channel_id INTEGER,
    message_id INTEGER UNIQUE,
    -- As JSON. Player IDs stand under the keys `author` and `players`, where a move finds them.
    facts TEXT NOT NULL DEFAULT '{}',
    nonce INTEGER NOT NULL DEFAULT (random()),
    shown_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX outbox_of_subject ON outbox (kind, subject);
CREATE INDEX outbox_of_server ON outbox (server_id);
CREATE INDEX outbox_of_match ON outbox (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX outbox_of_group ON outbox (group_id) WHERE group_id IS NOT NULL;
CREATE INDEX outbox_of_tournament ON outbox (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX outbox_of_fixture ON outbox (fixture_id) WHERE fixture_id IS NOT NULL;
CREATE INDEX outbox_of_player ON outbox (player_id) WHERE player_id IS NOT NULL;

CREATE TABLE jobs (
    kind TEXT NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- It is about one of these five, or else about its server.
    match_id INTEGER REFERENCES matches ON DELETE CASCADE,
    group_id INTEGER REFERENCES group_tables ON DELETE CASCADE,
    tournament_id INTEGER REFERENCES tournaments ON DELETE CASCADE,
    fixture_id INTEGER REFERENCES fixtures ON DELETE CASCADE,
    outbox_id INTEGER REFERENCES outbox ON DELETE CASCADE,
    subject INTEGER AS (
        coalesce(match_id, group_id, tournament_id, fixture_id, outbox_id, server_id)),
    -- It is infinite while the job is parked.
    due_at REAL NOT NULL,
    -- It is drawn afresh whenever the job is scheduled. A count would repeat itself in a job that
    -- is deleted and scheduled again.
    revision INTEGER NOT NULL DEFAULT (random()),
    UNIQUE (kind, subject)
);
CREATE INDEX jobs_due ON jobs (kind, due_at);
CREATE INDEX jobs_of_server ON jobs (server_id);
CREATE INDEX jobs_of_match ON jobs (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX jobs_of_group ON jobs (group_id) WHERE group_id IS NOT NULL;
CREATE INDEX jobs_of_tournament ON jobs (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX jobs_of_fixture ON jobs (fixture_id) WHERE fixture_id IS NOT NULL;
CREATE INDEX jobs_of_outbox ON jobs (outbox_id) WHERE outbox_id IS NOT NULL;

-- Until the end of this migration, each entry holds the time at which it is to be sent.
ALTER TABLE outbox ADD COLUMN send_at REAL;

INSERT INTO outbox (kind, server_id, match_id, channel_id, message_id, facts, send_at)
SELECT 'old board', server_id, match_id, o.channel_id, o.message_id,
    json_object('from_seq', from_seq, 'to_seq', to_seq), o.due_at
FROM old_boards o JOIN matches m ON m.id = match_id;

INSERT OR IGNORE INTO outbox (kind, server_id, player_id, message_id, facts, send_at)
SELECT 'progress note', server_id, player_id, id, json_object('application_id', application_id,
    'token', token, 'language', language, 'expires_at', expires_at), retry_at
FROM review_notes;

INSERT INTO outbox (kind, server_id, tournament_id, facts, send_at)
SELECT 'announcement', server_id, tournament_id, json_object('news', news, 'author', author_id,
    'players', json(player_ids), 'number', number), a.due_at
FROM announcements a JOIN tournaments t ON t.id = tournament_id ORDER BY a.id;

INSERT INTO outbox (kind, server_id, send_at)
SELECT 'puzzle post', id, post_at FROM puzzle_schedules WHERE post_at IS NOT NULL;
-- post_at now stays at the promised time, so a post is overdue for as long as that is past.
UPDATE puzzle_schedules SET post_at = 0 WHERE late AND post_at IS NOT NULL;

INSERT OR IGNORE INTO outbox
    (kind, is_kept, server_id, tournament_id, channel_id, message_id, shown_at, send_at)
SELECT 'event card', 1, server_id, id, channel_id, message_id, shown_at, show_at FROM tournaments;

INSERT OR IGNORE INTO outbox
    (kind, is_kept, server_id, fixture_id, channel_id, message_id, send_at)
SELECT 'fixture card', 1, server_id, f.id, thread_id, f.message_id, f.show_at
FROM fixtures f JOIN tournaments t ON t.id = tournament_id WHERE thread_id IS NOT NULL;

INSERT OR IGNORE INTO outbox
    (kind, is_kept, server_id, group_id, channel_id, message_id, shown_at, send_at)
SELECT 'lobby card', 1, server_id, id, channel_id, message_id, shown_at, show_at
FROM group_tables WHERE match_id IS NULL;

INSERT INTO jobs (kind, server_id, outbox_id, due_at)
SELECT kind, server_id, id, send_at FROM outbox WHERE send_at IS NOT NULL;
ALTER TABLE outbox DROP COLUMN send_at;

-- The terminal, which is server 0, has no channel to bring up to date.
INSERT INTO jobs (kind, server_id, match_id, due_at)
SELECT 'show board', server_id, id, post_at FROM matches WHERE post_at IS NOT NULL AND server_id;
INSERT OR IGNORE INTO jobs (kind, server_id, match_id, due_at)
SELECT 'show board', g.server_id, match_id, show_at
FROM group_tables g JOIN matches m ON m.id = match_id WHERE show_at IS NOT NULL AND NOT parked;
INSERT INTO jobs (kind, server_id, match_id, due_at)
SELECT 'attend to match', server_id, id, due_at FROM matches WHERE due_at IS NOT NULL;
INSERT INTO jobs (kind, server_id, match_id, due_at)
SELECT 'judge votes', server_id, id, 0 FROM matches
WHERE id IN (SELECT match_id FROM votes WHERE state IS NOT NULL);

INSERT INTO jobs (kind, server_id, group_id, due_at)
SELECT 'attend to group', server_id, id, due_at FROM group_tables WHERE due_at IS NOT NULL;
-- A lobby lapses an hour after waiting_since, which is when it last changed.
UPDATE group_tables SET waiting_since = due_at - 3600 WHERE stage = 'lobby';

INSERT INTO jobs (kind, server_id, tournament_id, due_at)
SELECT 'advance event', server_id, id, due_at FROM tournaments WHERE due_at IS NOT NULL;
INSERT INTO jobs (kind, server_id, tournament_id, due_at)
SELECT 'open threads', server_id, id, retry_at FROM tournaments WHERE status = 'running';
INSERT INTO jobs (kind, server_id, fixture_id, due_at)
SELECT 'attend to fixture', server_id, f.id, f.due_at
FROM fixtures f JOIN tournaments t ON t.id = tournament_id WHERE f.due_at IS NOT NULL;

INSERT INTO jobs (kind, server_id, due_at)
SELECT 'prepare puzzle', id, prepare_at FROM puzzle_schedules WHERE prepare_at IS NOT NULL;
INSERT INTO jobs (kind, server_id, due_at) SELECT DISTINCT 'recount', server_id, 0 FROM recounts;
INSERT INTO jobs (kind, server_id, due_at)
SELECT 'erase server', id, removed_at FROM servers WHERE removed_at IS NOT NULL;
INSERT INTO jobs (kind, server_id, due_at)
SELECT 'erase uploads', server_id, min(expires_at) FROM (
    SELECT server_id, expires_at FROM uploads
    UNION ALL SELECT server_id, expires_at FROM reviews WHERE expires_at IS NOT NULL)
GROUP BY server_id;

DROP TABLE old_boards;
DROP TABLE review_notes;
DROP TABLE announcements;
DROP INDEX matches_behind;
DROP INDEX matches_due;
DROP INDEX tournaments_behind;
DROP INDEX tournaments_due;
DROP INDEX fixtures_behind;
DROP INDEX fixtures_due;
DROP INDEX fixtures_homeless;
DROP INDEX groups_behind;
DROP INDEX groups_due;
DROP INDEX puzzles_to_post;
DROP INDEX puzzles_to_prepare;
DROP INDEX reviews_expiring;
DROP INDEX uploads_expiring;
DROP INDEX servers_removed;
ALTER TABLE matches DROP COLUMN post_at;
ALTER TABLE matches DROP COLUMN due_at;
ALTER TABLE tournaments DROP COLUMN retry_at;
ALTER TABLE tournaments DROP COLUMN message_id;
ALTER TABLE tournaments DROP COLUMN shown_at;
ALTER TABLE tournaments DROP COLUMN show_at;
ALTER TABLE tournaments DROP COLUMN due_at;
ALTER TABLE fixtures DROP COLUMN message_id;
ALTER TABLE fixtures DROP COLUMN show_at;
ALTER TABLE fixtures DROP COLUMN due_at;
ALTER TABLE group_tables DROP COLUMN message_id;
ALTER TABLE group_tables DROP COLUMN revision;
ALTER TABLE group_tables DROP COLUMN show_at;
ALTER TABLE group_tables DROP COLUMN due_at;
ALTER TABLE puzzle_schedules DROP COLUMN late;
ALTER TABLE puzzle_schedules DROP COLUMN prepare_at;
CREATE INDEX reviews_expiring ON reviews (server_id, expires_at) WHERE expires_at IS NOT NULL;
