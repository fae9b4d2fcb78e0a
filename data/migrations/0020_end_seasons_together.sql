-- A league's matches share one deadline, the season's end, of which their players are reminded.
-- season_reminders counts the reminders that have been dealt with.
ALTER TABLE tournaments ADD COLUMN season_ends_at REAL;
ALTER TABLE tournaments ADD COLUMN season_reminders INTEGER NOT NULL DEFAULT 0;

-- The division in which an organiser has put an entrant before the draw.
ALTER TABLE entrants ADD COLUMN placed_in INTEGER;

-- A season that is under way ends with its earliest deadline. Later ones were extensions.
UPDATE tournaments SET season_ends_at = (
    SELECT min(deadline) FROM fixtures
    WHERE tournament_id = tournaments.id AND kind IS NULL AND NOT undone
) WHERE format = 'league' AND status IN ('running', 'paused');

-- The job that carries an event on also sends the reminders, so it has to look at these again.
INSERT OR REPLACE INTO jobs (kind, server_id, tournament_id, due_at)
SELECT 'advance event', server_id, id, 0 FROM tournaments WHERE season_ends_at IS NOT NULL;
