-- +goose Up

-- Which page wrote the text, and with which of its edits.
ALTER TABLE drafts ADD COLUMN stamp TEXT NOT NULL DEFAULT '';
ALTER TABLE notes ADD COLUMN stamp TEXT NOT NULL DEFAULT '';

-- What stands in a field that has not been sent. Tabs that disagree have a row each.
CREATE TABLE texts (
    id         INTEGER PRIMARY KEY,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    lesson     TEXT NOT NULL,
    item       TEXT NOT NULL,
    stamp      TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    body       TEXT NOT NULL
) STRICT;
CREATE INDEX texts_by_field ON texts (user_id, kind, lesson, item);
