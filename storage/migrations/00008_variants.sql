-- +goose Up

-- The number of the variant that was asked. It is empty for the first, and so for every earlier try.
ALTER TABLE answers ADD COLUMN variant TEXT NOT NULL DEFAULT '';

-- One row. The key signs what a form must bring back unchanged, and never leaves the server.
CREATE TABLE form_key (
    key BLOB NOT NULL
) STRICT;

INSERT INTO form_key VALUES (randomblob(32));
