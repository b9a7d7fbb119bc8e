-- +goose Up

-- YYYY-MM-DD; open from the start of that day in the cohort's zone. Either of a row's dates may now be empty.
ALTER TABLE due_dates ADD COLUMN opens_on TEXT NOT NULL DEFAULT '';

ALTER TABLE cohorts ADD COLUMN graded INTEGER NOT NULL DEFAULT 0;

-- A learner of a graded cohort has asked for their account to be deleted.
CREATE TABLE deletion_requests (
    user_id      INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    requested_at INTEGER NOT NULL,
    declined_at  INTEGER NOT NULL DEFAULT 0
) STRICT;
