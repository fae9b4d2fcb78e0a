-- A review now keeps every decision that lost something, which may be thousands. Each has a row, so
-- that a summary or one error is read without the rest.
CREATE TABLE review_decisions (
    review_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    -- From 1, the worst first.
    rank INTEGER NOT NULL,
    is_error INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    is_cube INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (review_id, rank)
);
CREATE INDEX review_errors ON review_decisions (review_id, rank, seat, is_cube) WHERE is_error;

-- A double is answered by the player who is not on turn.
INSERT INTO review_decisions (review_id, rank, is_error, seat, is_cube, body)
SELECT reviews.id, error.key + 1, 1,
    json_extract(error.value, '$.match.turn')
        != (json_extract(error.value, '$.match.phase') = 'doubled'),
    json_extract(error.value, '$.choice') != 'play',
    error.value
FROM reviews, json_each(reviews.body, '$.errors') AS error;
UPDATE reviews SET body = json_set(body, '$.errors', json('[]'));

-- As JSON: what in an uploaded record was left ungraded.
ALTER TABLE reviews ADD COLUMN remarks TEXT NOT NULL DEFAULT '[]';

-- A result's grade, split into opening, middle game, race and cube. Earlier reviews have none.
CREATE TABLE area_grades (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    area TEXT NOT NULL,
    equity_lost REAL NOT NULL,
    decisions INTEGER NOT NULL,
    PRIMARY KEY (result_id, area)
) WITHOUT ROWID;
