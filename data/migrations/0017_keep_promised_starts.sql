-- The start that people were told, once downtime or a jump of the system clock has overtaken it.
-- If the jump is corrected, the event goes back to this time.
ALTER TABLE tournaments ADD COLUMN promised_start REAL;
