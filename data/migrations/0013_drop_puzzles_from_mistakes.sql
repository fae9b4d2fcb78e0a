-- Puzzles come only from the engine's own play, since people have read the answer to a mistake in
-- its review. One that was made from a mistake stays if it has been opened, and is otherwise
-- replaced.
UPDATE puzzle_schedules SET prepare_at = coalesce(prepare_at, 0)
    WHERE id IN (SELECT server_id FROM puzzles WHERE number IS NULL AND match_id IS NOT NULL);
DELETE FROM puzzles WHERE number IS NULL AND match_id IS NOT NULL;

DROP INDEX puzzles_of_match;
ALTER TABLE puzzles DROP COLUMN match_id;
ALTER TABLE review_decisions DROP COLUMN tried_as_puzzle;
