-- Matches that were played elsewhere. Each has a row in matches from when it is reported, with an
-- empty secret since its dice were not ours, and becomes an ordinary finished match once confirmed.
CREATE TABLE reports (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    -- One of its players, or else the organiser who recorded it.
    reporter_id INTEGER NOT NULL REFERENCES players,
    -- Where its card is. A match that settles a fixture belongs to its event's channel instead.
    channel_id INTEGER NOT NULL,
    fixture_id INTEGER REFERENCES fixtures ON DELETE SET NULL,
    made_at REAL NOT NULL,
    expires_at REAL NOT NULL,
    -- As JSON: the state that the match gets once it is confirmed, and the remarks on its record.
    outcome TEXT NOT NULL,
    remarks TEXT NOT NULL
);
CREATE INDEX reports_of_reporter ON reports (reporter_id, made_at);
CREATE INDEX reports_of_fixture ON reports (fixture_id) WHERE fixture_id IS NOT NULL;
