-- +goose Up

-- A try is counted before it starts, so that one which kills the server counts too.
ALTER TABLE attempts ADD COLUMN tries INTEGER NOT NULL DEFAULT 0;
-- An attempt that is set aside has no status, and is out of the queue until an instructor sends it again.
ALTER TABLE attempts ADD COLUMN set_aside_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN set_aside_for TEXT NOT NULL DEFAULT '';

DROP INDEX attempts_waiting;
CREATE INDEX attempts_waiting ON attempts (regrade, id, tries) WHERE status = '' AND set_aside_at = 0;
CREATE INDEX attempts_set_aside ON attempts (id) WHERE set_aside_at != 0;
