-- +goose Up

-- A new role is now one more row here.
CREATE TABLE roles (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
INSERT INTO roles VALUES ('learner'), ('instructor');

CREATE TABLE new_users (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    email          TEXT NOT NULL UNIQUE,
    name           TEXT NOT NULL DEFAULT '',
    role           TEXT NOT NULL REFERENCES roles,
    cohort_id      INTEGER REFERENCES cohorts ON DELETE SET NULL,
    language       TEXT NOT NULL DEFAULT '',
    theme          TEXT NOT NULL DEFAULT '',
    browser_key    BLOB NOT NULL DEFAULT (randomblob(32)), -- seals unsaved text in a shared browser
    last_lesson    TEXT NOT NULL DEFAULT '',
    created_at     INTEGER NOT NULL,
    joined_at      INTEGER NOT NULL DEFAULT 0,
    deactivated_at INTEGER NOT NULL DEFAULT 0
) STRICT;
-- The counter comes along, or a deleted account's id would be given out again.
INSERT INTO sqlite_sequence SELECT 'new_users', seq FROM sqlite_sequence WHERE name = 'users';
INSERT INTO new_users SELECT * FROM users;
DROP TABLE users;
ALTER TABLE new_users RENAME TO users;
CREATE INDEX users_by_cohort ON users (cohort_id);

-- What it has taken to complete each lesson. The rows that share a time hold until the lesson's next such time.
CREATE TABLE lesson_needs (
    lesson TEXT NOT NULL,
    since  INTEGER NOT NULL,
    kind   TEXT NOT NULL, -- question, exercise, or lesson for marking it as read
    item   TEXT NOT NULL,
    PRIMARY KEY (lesson, since, kind, item)
) STRICT, WITHOUT ROWID;

-- Completion is now worked out from a learner's events. What format 1 recorded is still the only
-- evidence of it under the course of that day, so it stays, as the moment at which it was noticed.
-- After a pass, format 1 stored the attempt's time instead of that moment.
ALTER TABLE lesson_states RENAME COLUMN completed_at TO noticed_complete_at;
UPDATE lesson_states SET noticed_complete_at = max(noticed_complete_at, coalesce((
    SELECT min(graded_at) FROM attempts a
    WHERE a.user_id = lesson_states.user_id AND a.status = 'passed' AND a.created_at = noticed_complete_at), 0))
WHERE noticed_complete_at > 0;

ALTER TABLE lesson_states ADD COLUMN first_read_at INTEGER NOT NULL DEFAULT 0;
UPDATE lesson_states SET first_read_at = read_at;
