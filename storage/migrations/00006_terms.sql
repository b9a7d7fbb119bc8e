-- +goose Up

-- Points are hundredths. A kind, a lesson and an item name a part of the course: with a kind alone, all of that kind.

-- A cohort without a row here scores as the defaults say.
CREATE TABLE scorings (
    cohort_id               INTEGER PRIMARY KEY REFERENCES cohorts ON DELETE CASCADE,
    partial_credit          INTEGER NOT NULL,
    late_penalty            INTEGER NOT NULL, -- percent for each started day
    only_staff_score_essays INTEGER NOT NULL
) STRICT;

CREATE TABLE worths (
    cohort_id INTEGER NOT NULL REFERENCES cohorts ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    lesson    TEXT NOT NULL,
    item      TEXT NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (cohort_id, kind, lesson, item)
) STRICT, WITHOUT ROWID;

CREATE TABLE adjustments (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    action  TEXT NOT NULL, -- extension, excusal or score
    kind    TEXT NOT NULL,
    lesson  TEXT NOT NULL,
    item    TEXT NOT NULL,
    days    INTEGER NOT NULL,
    points  INTEGER NOT NULL,
    reason  TEXT NOT NULL,
    PRIMARY KEY (user_id, action, kind, lesson, item)
) STRICT, WITHOUT ROWID;

-- Who changed what about grades, for a person or for a cohort. Rows are only ever added.
CREATE TABLE changes (
    id         INTEGER PRIMARY KEY,
    author_id  INTEGER REFERENCES users ON DELETE SET NULL,
    user_id    INTEGER REFERENCES users ON DELETE CASCADE,
    cohort_id  INTEGER REFERENCES cohorts ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    lesson     TEXT NOT NULL,
    item       TEXT NOT NULL,
    what       TEXT NOT NULL, -- a message, as JSON
    reason     TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX changes_by_author ON changes (author_id);
CREATE INDEX changes_by_user ON changes (user_id);
CREATE INDEX changes_by_cohort ON changes (cohort_id);

-- The checks that an exercise's starter does not pass, for each version of its checks.
CREATE TABLE starters (
    exercise      TEXT NOT NULL,
    exercise_hash TEXT NOT NULL,
    failed_checks TEXT, -- NULL while the starter waits to be graded
    PRIMARY KEY (exercise, exercise_hash)
) STRICT, WITHOUT ROWID;

-- The checks that an attempt passed, if it did not pass as a whole. They are apart from the large rows of attempts.
CREATE TABLE partial_passes (
    attempt_id    INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE,
    user_id       INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    passed_checks TEXT NOT NULL
) STRICT;
CREATE INDEX partial_passes_by_user ON partial_passes (user_id);
INSERT INTO partial_passes
SELECT a.id, a.user_id, json_group_array(test.value ->> 'name')
FROM attempts a, json_each(iif(json_valid(a.report), a.report, '{}'), '$.tests') test
WHERE a.status NOT IN ('', 'passed') AND test.value ->> 'status' = 'passed' GROUP BY a.id;
INSERT INTO starters (exercise, exercise_hash)
SELECT DISTINCT exercise, exercise_hash FROM attempts WHERE id IN (SELECT attempt_id FROM partial_passes);
