-- What it takes to keep servers that lack the bot user, and to keep ratings honest.

-- 1 once an interaction has come from a server that has the commands but not the bot user, and
-- 2 once one of its managers has been told.
ALTER TABLE servers ADD COLUMN without_bot INTEGER NOT NULL DEFAULT 0;

-- When a person last left a rated match before their first play, and how long that bars them.
ALTER TABLE players ADD COLUMN walked_out_at REAL;
ALTER TABLE players ADD COLUMN barred_until REAL;

-- Who had the engine's help in which match. Those matches are left out of their average PR.
CREATE TABLE assisted (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;
CREATE INDEX assisted_players ON assisted (player_id);

-- Hints were not recorded until now, so any match that allowed them may have had some.
INSERT INTO assisted (match_id, player_id)
SELECT matches.id, players.id
FROM matches JOIN players ON players.id IN (challenger_id, opponent_id)
WHERE NOT rated AND state IS NOT NULL AND user_id IS NOT NULL;

-- Seasons whose ratings are to be worked out again. `asked` rises with each voided result, so that
-- a recount which is under way can tell that it is out of date.
CREATE TABLE recounts (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    season INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    PRIMARY KEY (server_id, season)
) WITHOUT ROWID;
CREATE INDEX results_voided ON results (server_id, season, stake) WHERE stake = 'void';

-- The same trigger, naming its columns so that one can be added to tallies.
DROP TRIGGER standing_added;
CREATE TRIGGER standing_added AFTER INSERT ON standings WHEN new.listed BEGIN
    INSERT INTO tallies (server_id, season, month, measure, value, players) VALUES
        (new.server_id, new.season, new.month, 'rating', CAST(new.rating + 0.5 AS INTEGER), 1),
        (new.server_id, new.season, new.month, 'wins', new.wins, 1),
        (new.server_id, new.season, new.month, 'points', new.points, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
