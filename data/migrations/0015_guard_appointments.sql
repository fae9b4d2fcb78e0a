-- One player could move an agreed appointment alone, by accepting another of the old offers.

-- An offer is `open`, `accepted` while it waits for its maker to confirm, or `cleared`. One that is
-- cleared cannot be accepted, but counts at the deadline, by the notice given at made_at.
ALTER TABLE offers ADD COLUMN state TEXT NOT NULL DEFAULT 'open';
-- When its maker last offered it.
ALTER TABLE offers ADD COLUMN renewed_at REAL NOT NULL DEFAULT 0;
UPDATE offers SET renewed_at = made_at;
UPDATE offers SET state = 'cleared'
    WHERE fixture_id IN (SELECT id FROM fixtures WHERE agreed_at IS NOT NULL);

-- The seat, 0 or 1, of the player who has asked to cancel the appointment.
ALTER TABLE fixtures ADD COLUMN cancelling_seat INTEGER;

-- The cards of matches that are being arranged get their new buttons.
UPDATE fixtures SET show_at = coalesce(show_at, 0)
    WHERE kind IS NULL AND NOT undone AND match_id IS NULL AND thread_id IS NOT NULL
    AND (agreed_at IS NOT NULL OR id IN (SELECT fixture_id FROM offers));
