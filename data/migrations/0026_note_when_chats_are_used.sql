-- A direct or group message is stored as a server whose ID is its channel's, negated. Discord never
-- says that one has been left, so it is erased after a year without use. A real server has no used_at.

ALTER TABLE servers ADD COLUMN used_at REAL;
