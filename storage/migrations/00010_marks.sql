-- +goose Up

-- What staff have decided about a person's first try at a question. Rows are only ever added, and the last one holds.
CREATE TABLE marks (
    id         INTEGER PRIMARY KEY,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    lesson     TEXT NOT NULL,
    question   TEXT NOT NULL,
    verdict    TEXT NOT NULL, -- empty for an essay
    rubric     TEXT NOT NULL, -- an essay's: each point as it was worded, and whether it was ticked
    comment    TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX marks_by_user ON marks (user_id, lesson, question);
